// Ordinary matches alone, and then beside everything that could hold them up. An argument scales the numbers, for a
// quick trial: `node bench/dist/mixed.js 0.05`.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createRandom, type Prompt } from "knockon";
import type { SeatTaken } from "knockon/client";
import { launch } from "./server/launch.ts";
import type { Sample } from "./server/ordinary.ts";
import { clock, now, PACE_MS, peopleAt, type Table, WIDE } from "./server/people.ts";
import { report } from "./support/report.ts";

const SCALE = Number(process.argv[2] ?? 1);
const [MATCHES, SPECTATORS, PEOPLE, PAST] = [1000, 500, 100, 300].map((count) => Math.ceil(count * SCALE));
const PHASE_MS = Math.max(6000, 30_000 * SCALE);

/** The actions that fell due during the loop's stop take about this long to be worked off, and count as part of it. */
const BACKLOG_MS = 500;

const LARGEST = [
  { game: "maze", options: { size: 31, rounds: 1000, target: 50 } },
  { game: "blocks", options: { size: 50, turns: 200 } },
  { game: "lanes" },
  WIDE,
];

const server = await launch("looping");
const random = createRandom("mixed");
const { post, create, openSocket, sit, twoPeople } = peopleAt(server.url);
let running = true;

function anyAnswer(prompt: Prompt | undefined): unknown {
  if (prompt?.kind === "one") return random.pick(prompt.options);
  if (prompt?.kind === "some") return prompt.options.slice(0, prompt.min);
  if (prompt?.kind === "number") return prompt.min;
  throw new Error(`There is no answer here to ${JSON.stringify(prompt)}.`);
}

/** Takes a random action, one decision at a time as the app does. False once the match is over. */
async function playAny({ seats }: Table): Promise<boolean> {
  for (const seat of seats) {
    const { version, drafts } = await seat.walk({});
    if (drafts.length === 0) continue;
    let draft = random.pick(drafts);
    while (!draft.action)
      [draft] = (await seat.walk({ type: draft.type, answers: [...draft.answers, anyAnswer(draft.prompt)] })).drafts;
    await seat.act(version, draft.action);
    return true;
  }
  return false;
}

const botWaits: number[] = [];

/** One person who plays the default bot, match after match. */
async function playBots(): Promise<void> {
  await sleep(random.int(PACE_MS));
  while (running) {
    const { id, hostToken } = await create({ ...WIDE, clock });
    const person = await sit(id);
    await post(`/matches/${id}/seats`, { bot: "mcts" }, hostToken);
    const over = new Promise<null>((resolve) =>
      person.socket.on("said match", ({ match }) => match.status === "over" && resolve(null)),
    );
    for (let version = 0; running; version += 2) {
      await sleep(PACE_MS);
      const { legalActions } = await person.legal();
      if (legalActions.length === 0) break;
      // Listening begins first, since the bot's move may be read together with the acknowledgement.
      const answered = new Promise<boolean>((resolve) =>
        person.socket.on("said update", (update) => update.version === version + 2 && resolve(true)),
      );
      await person.act(version, random.pick(legalActions));
      const began = now();
      if (!(await Promise.race([answered, over]))) break;
      person.socket.removeAllListeners("said update");
      botWaits.push(now() - began);
    }
  }
}

function percentile99(samples: Sample[], from: number, to: number, [stop, resume] = [0, 0]): number {
  const within = samples.filter(([due, done]) => due >= from && due < to && (done < stop || due > resume));
  const delays = within.map(([due, done]) => done - due).sort((a, b) => a - b);
  return delays[Math.floor(delays.length * 0.99)];
}

const large = await Promise.all(LARGEST.map(twoPeople));
for (let version = 0; version < PAST; version++) await playAny(large[0]);
const ordinary = fork(new URL("server/ordinary.js", import.meta.url), [server.url, String(MATCHES)]);
ordinary.on("exit", (code) => {
  if (code !== 0) throw new Error("The ordinary matches failed.");
});
await once(ordinary, "message");
await sleep(3 * PACE_MS);
const aloneFrom = now();
await sleep(PHASE_MS);

const mixedFrom = now();
const playing = [
  ...Array.from({ length: PEOPLE }, playBots),
  ...large.map(async (table) => {
    while (running && (await playAny(table))) await sleep(PACE_MS);
  }),
];
const welcomes = await Promise.all(
  Array.from({ length: SPECTATORS }, async (_, place) => {
    await sleep(((place / SPECTATORS) * PHASE_MS) / 6);
    const began = now();
    await openSocket(large[0].id, { since: -1 });
    return now() - began;
  }),
);
await sleep(Math.max(0, mixedFrom + PHASE_MS / 2 - now()));
const { id } = await create({ game: "looping", seats: 1 });
const { token } = await post<SeatTaken>(`/matches/${id}/seats`, { name: "A" });
const stop = now();
const looped = await post<object>(`/matches/${id}/actions`, { version: 0, action: { type: "spin" } }, token);
const resume = now();
if (!JSON.stringify(looped).includes("rule-error")) throw new Error(`The loop gave ${JSON.stringify(looped)}.`);
await sleep(Math.max(PHASE_MS / 3, mixedFrom + PHASE_MS - now()));
const mixedTo = now();
const metrics = await (await fetch(`${server.url}/metrics`)).text();
running = false;
ordinary.send("finish");
const [samples] = (await once(ordinary, "message")) as [Sample[]];
ordinary.disconnect();
await Promise.all(playing);

const alone = percentile99(samples, aloneFrom, mixedFrom);
const mixed = percentile99(samples, mixedFrom, mixedTo, [stop, resume + BACKLOG_MS]);
const timeouts = Number(metrics.match(/^knockon_actions_total\{by="clock"\} (\d+)/m)?.[1] ?? 0);
report(`${MATCHES} ordinary matches alone: 99th percentile`, alone, { unit: " ms" });
report("  under the mixed load, but for the loop's stop", mixed, { unit: " ms" });
report("  against alone", mixed / alone, { atMost: 3 });
report("The loop's stop", resume - stop, { unit: " ms" });
report("Clocks that ran out", timeouts, { unit: "", atMost: 0 });
report(`${PEOPLE} people playing bots: the longest of ${botWaits.length} waits`, Math.max(...botWaits), {
  unit: " ms",
  atMost: 3000,
});
report(`${SPECTATORS} spectators of Maze 31: the longest wait for a welcome`, Math.max(...welcomes), { unit: " ms" });
await server.stop();
