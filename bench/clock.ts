import { legalActions, situationFor, start, unwrap } from "knockon";
import type { Decision } from "knockon/bots";
import { createClock, loadBot, loadGame } from "knockon/bots/node";
import { FAULTS } from "./clock/unruly.ts";
import { spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const TIME_MS = 200;
const ROUNDS = 5;
const BEHAVED = 99;

const game = await loadGame("connect-four");
const bot = await loadBot(new URL("clock/unruly.js", import.meta.url));
const { match } = unwrap(start(game.game, { seed: "clock" }));
const legal = legalActions(game.game, match, 0);
const clock = createClock({ workers: 1, memoryMb: 64 });

/** The decision, and how long its caller waited. */
async function think(turn: number): Promise<Decision & { waited: number }> {
  const situation = { ...situationFor(game.game, match, 0), turn };
  const began = performance.now();
  const decision = await clock.think({ game, bot, situation, legal, seed: "clock", timeMs: TIME_MS });
  return { ...decision, waited: performance.now() - began };
}

await clock.warm({ game, bot });
const recoveries: number[] = [];
for (const [place, [name, { reasons }]] of Object.entries(FAULTS).entries()) {
  const waits: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { action, fallback, waited } = await think(place + 1);
    if (!legal.some(({ input }) => input === action.input) || !reasons.includes(String(fallback)))
      throw new Error(`${name}: ${fallback}`);
    if (name === "offers, then hangs" && action.input !== legal[5].input) throw new Error("The offer was not played.");
    waits.push(waited);
    const next = await think(BEHAVED);
    if (next.fallback) throw new Error(`After a bot that ${name}: ${next.detail}`);
    if (fallback === "timeout") recoveries.push(next.waited);
  }
  report(`A bot that ${name}: longest wait, limit ${TIME_MS} ms`, Math.max(...waits), {
    unit: " ms",
    atMost: TIME_MS + 50,
  });
}
report("A killed worker's replacement is ready after", spread(recoveries), { unit: " ms" });

const trips: number[] = [];
for (let i = 0; i < 500; i++) trips.push((await think(BEHAVED)).waited);
report("The clock's own cost for a turn", spread(trips), { unit: " ms" });
await clock.close();
