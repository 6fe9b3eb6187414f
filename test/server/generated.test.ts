// Plays generated games through the server under a fake clock: seats act late, from old versions, or not at all.
import { createRandom, replay, start, unwrap } from "knockon";
import { expect, test, vi } from "vitest";
import { generateGame, LONGEST } from "../core/generated-games.ts";
import { fakeClock } from "./support/fake-clock.ts";
import { sqliteFile } from "./support/harness.ts";
import { inProcess, poll } from "./support/in-process.ts";

// The server's seeds and random choices come from here, so that a failure repeats.
const secrets = vi.hoisted(() => ({ name: "", count: 0 }));
vi.mock("../../src/server/tokens.ts", async (original) => ({
  ...(await original<object>()),
  makeSecret: () => `${secrets.name}-${secrets.count++}`,
}));

const GAMES = Number(process.env.GENERATED_GAMES ?? 12);
const RULES = [
  { moveMs: 3000, onTimeout: "random" },
  { bankMs: 9000, incrementMs: 300, onTimeout: "random" },
  { moveMs: 3000 },
  { bankMs: 9000 },
];

test.each([...Array(GAMES).keys()])("generated game %i ends, takes all it lists and refills no clock", async (n) => {
  Object.assign(secrets, { name: `game-${n}`, count: 0 });
  const random = createRandom(`seats ${n}`);
  const forced = { idle: true, questions: true, deadlines: n % 3 > 0, simultaneous: n % 5 < 3 };
  const game = generateGame(`server ${n}`, forced);
  const rule = RULES[n % RULES.length];
  const seats = [...Array(game.seats.min + random.int(game.seats.max - game.seats.min + 1)).keys()];
  const clock = fakeClock();
  const server = await inProcess([game]);
  const match = await server.table(game.id, seats.length, { clock: rule });

  const isDue = ({ active, timeLeft, deadlines = [] }, seat) =>
    active.includes(seat) && (timeLeft[seat] === 0 || deadlines.some((one) => one.seat === seat && one.leftMs === 0));
  /** Each seat's state, at one version, once the server has acted on all that has run out. */
  const settled = () =>
    poll(async () => {
      const states = await Promise.all(seats.map(match.listed));
      expect(server.errors).toEqual([]);
      return !states.some(isDue) && states.every(({ version }) => version === states[0].version) && states;
    });

  /** For each seat: the version at which it was shown the action of its turn that it has yet to take. */
  const shownAt = new Map<number, number>();
  let before = await settled();
  for (let round = 0; !before[0].outcome; round++) {
    expect(round, "the match hangs").toBeLessThan(20 * LONGEST);
    const { version, active, timeLeft, flow } = before[0];
    for (const seat of active) expect(before[seat].legalActions, "an idle seat is waited for").not.toEqual([]);
    const waited = random.int(4) === 0 ? 100 * (1 + random.int(15)) : 0;
    if (waited > 0) clock.advance(waited);
    else {
      const seat = random.pick(seats.filter((one) => before[one].legalActions.length > 0));
      const { type, input } =
        before[seat].canUndo && random.int(4) === 0
          ? { type: "@undo", input: null }
          : random.pick(before[seat].legalActions);
      const named = type === "go" ? (shownAt.get(seat) ?? version) : version;
      const code = await match.act(seat, type, input, named);
      // An automatic answer may have landed first.
      if (code !== "ok")
        expect((await match.state()).version, `${type} is refused as ${code}`).toBeGreaterThan(version);
    }

    const after = await settled();
    const updates = (await match.updates(undefined, version)).slice(0, after[0].version - version);
    const actors = updates.map(({ steps }) => steps[0].seat);
    const moved = updates.some((update) => update.flow?.turn !== undefined || update.flow?.phase !== undefined);
    const undone = updates.some(({ steps }) => steps[0].action?.type === "@undo");
    for (const seat of seats) {
      const asked = [before, after].some((states) => states[seat].flow.choice?.seat === seat);
      if (moved || asked || actors.includes(seat) || undone) shownAt.delete(seat);
      else if (active.includes(seat) && !shownAt.has(seat)) shownAt.set(seat, version);
      if (actors.includes(seat) || undone || after[0].outcome || (rule.moveMs && (moved || asked))) continue;
      // A seat that has not acted has lost just the time for which it was active.
      const left = Math.max(0, timeLeft[seat] - (active.includes(seat) ? waited : 0));
      const shown = expect(after[0].timeLeft[seat], `seat ${seat} in turn ${flow.turn}`);
      // An automatic answer that was on its way may have changed who was active before the time moved.
      if (game.view && waited > 0 && updates.length > 0) shown.toBeLessThanOrEqual(timeLeft[seat]);
      else shown.toBe(left);
    }
    before = after;
  }
  const record = await server.call(`GET /matches/${match.id}/record`);
  expect(unwrap(replay(game, record)).match.outcome).toEqual(before[0].outcome);
});

test("where all seats are silent, none is the first to be acted for by its number", async () => {
  const game = generateGame("silent", { simultaneous: true, idle: false, triggers: false, phases: false });
  expect(unwrap(start(game, { seats: 3, seed: "s" })).match.active).toEqual([0, 1, 2]);
  const clock = fakeClock();
  const server = await inProcess([game], sqliteFile());
  const firsts = new Set();
  // All three have been first after a dozen matches or so. If one never is, the test times out.
  while (firsts.size < 3) {
    const match = await server.table(game.id, 3, { clock: RULES[0] });
    clock.advance(3000);
    await match.reaches(1);
    firsts.add((await match.updates())[0].steps[0].seat);
  }
  expect([...firsts].sort()).toEqual([0, 1, 2]);
});
