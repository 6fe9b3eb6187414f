// Ordinary matches alone, and then beside everything that could hold them up. An argument scales the numbers, for a
// quick trial: `node bench/dist/mixed.js 0.05`.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Action, createRandom, type Prompt } from "knockon";
import type { CreateMatch, MatchCreated, SeatTaken, ServerMessage, Walk } from "knockon/client";
import WebSocket from "ws";
import { launch, makeMany } from "./server/launch.ts";
import { report } from "./support/report.ts";

const SCALE = Number(process.argv[2] ?? 1);
const [MATCHES, SPECTATORS, PEOPLE, PAST] = [1000, 500, 100, 300].map((count) => Math.ceil(count * SCALE));
const PHASE_MS = Math.max(6000, 30_000 * SCALE);

/** Everyone takes a second over a move, and has five. */
const PACE_MS = 1000;
const clock = { moveMs: 5000 };

/** The actions that fell due during the loop's stop take about this long to be worked off, and count as part of it. */
const BACKLOG_MS = 500;

const WIDE = { game: "connect-four", options: { columns: 12, rows: 12 } };
const LARGEST = [
  { game: "maze", options: { size: 31, rounds: 1000, target: 50 } },
  { game: "blocks", options: { size: 50, turns: 200 } },
  { game: "lanes" },
  WIDE,
];

const server = await launch("looping");
const random = createRandom("mixed");
const now = (): number => performance.now();
let running = true;

async function post<Answer>(path: string, body: unknown, token?: string): Promise<Answer> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`${server.url}/api${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  return (await response.json()) as Answer;
}

async function openSocket(id: string, hello: object): Promise<WebSocket> {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/matches/${id}/live`);
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "hello", ...hello }));
  await once(socket, "message");
  return socket;
}

type Message<Type> = Extract<ServerMessage, { type: Type }>;

/** A person in a seat. `next` gives the next message of a type, and fails on a refusal. */
async function sit(id: string) {
  const { token } = await post<SeatTaken>(`/matches/${id}/seats`, { name: "A" });
  const socket = await openSocket(id, { token });
  socket.on("message", (data) => {
    const message = JSON.parse(String(data)) as ServerMessage;
    if (message.type === "refused" || message.type === "error") throw new Error(String(data));
    socket.emit(`said ${message.type}`, message);
  });
  const next = async <Type extends string>(type: Type): Promise<Message<Type>> =>
    (await once(socket, `said ${type}`))[0];
  function act(version: number, action: Action): Promise<unknown> {
    socket.send(JSON.stringify({ type: "act", version, action }));
    return next("accepted");
  }
  function legal(): Promise<Message<"legal">> {
    socket.send('{"type":"legal"}');
    return next("legal");
  }
  function walk(asked: Walk): Promise<Message<"drafts">> {
    socket.send(JSON.stringify({ type: "walk", walk: asked }));
    return next("drafts");
  }
  return { socket, act, legal, walk };
}

const create = (match: CreateMatch): Promise<MatchCreated> => post("/matches", { seats: 2, ...match });

async function twoPeople(match: CreateMatch) {
  const { id } = await create(match);
  return { id, seats: [await sit(id), await sit(id)] };
}

type Table = Awaited<ReturnType<typeof twoPeople>>;

/** Each action of an ordinary match: when it was due, and when it was acknowledged. */
const samples: [due: number, done: number][] = [];

async function playOrdinary({ seats }: Table, offsetMs: number): Promise<void> {
  for (let version = 0, due = Math.ceil(now() / PACE_MS) * PACE_MS + offsetMs; running; version++, due += PACE_MS) {
    await sleep(Math.max(0, due - now()));
    // Rows filled in this order hold no line of four.
    const input = [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11][version % 12] ^ (2 * (Math.floor(version / 12) % 2));
    await seats[version % 2].act(version, { type: "drop", input });
    samples.push([due, now()]);
  }
}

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

function percentile99(from: number, to: number, [stop, resume] = [0, 0]): number {
  const within = samples.filter(([due, done]) => due >= from && due < to && (done < stop || due > resume));
  const delays = within.map(([due, done]) => done - due).sort((a, b) => a - b);
  return delays[Math.floor(delays.length * 0.99)];
}

const large = await Promise.all(LARGEST.map(twoPeople));
for (let version = 0; version < PAST; version++) await playAny(large[0]);
const playing: Promise<void>[] = [];
await makeMany(MATCHES, async (place) => {
  playing.push(playOrdinary(await twoPeople({ ...WIDE, clock }), (place / MATCHES) * PACE_MS));
});
await sleep(3 * PACE_MS);
const aloneFrom = now();
await sleep(PHASE_MS);

const mixedFrom = now();
playing.push(
  ...Array.from({ length: PEOPLE }, playBots),
  ...large.map(async (table) => {
    while (running && (await playAny(table))) await sleep(PACE_MS);
  }),
);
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
await Promise.all(playing);

const alone = percentile99(aloneFrom, mixedFrom);
const mixed = percentile99(mixedFrom, mixedTo, [stop, resume + BACKLOG_MS]);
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
