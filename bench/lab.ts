import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import { type ArenaOptions, arena, work } from "knockon/lab";
import { ratio, spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const ROUNDS = 3;
const DUEL = { game: "connect-four", bots: ["mcts", "mcts"], iterations: 2000 };
const QUICK = { game: "connect-four", bots: ["random", "random"], iterations: 1, maxActions: 1 };

/** Games a second, from when the first quarter is done: by then the threads have started and warmed up. */
async function pace(options: ArenaOptions & { games: number }): Promise<number> {
  let from = { at: 0, done: 0 };
  let last = from;
  await arena({
    ...options,
    onProgress({ done, total }) {
      last = { at: performance.now(), done };
      if (from.done < total / 4) from = last;
    },
  });
  return (1000 * (last.done - from.done)) / (last.at - from.at);
}

/** Runs `measure` while this many queue workers, of one thread each, serve a database. */
async function withWorkers(db: string, count: number, measure: () => Promise<number>): Promise<number> {
  const control = new AbortController();
  const workers = Array.from({ length: count }, () => work({ db, workers: 1, signal: control.signal }));
  try {
    return await measure();
  } finally {
    control.abort();
    await Promise.all(workers);
  }
}

/** About six seconds of games for each worker. */
const games = 2 * Math.ceil(3 * (await pace({ ...DUEL, games: 20, workers: 1 })));

async function compare(name: string, paceWith: (workers: number, seed: string) => Promise<number>): Promise<void> {
  const [one, two]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    one.push(await paceWith(1, `${Date.now()}`));
    two.push(await paceWith(2, `${Date.now()}`));
  }
  report(`${name}: two against one, once warm`, ratio(two, one), { atLeast: 1.7 });
}

await compare("Threads", (workers, seed) => pace({ ...DUEL, games: games * workers, workers, seed }));

const peak = (command: "arena" | "train", size: number): number =>
  Number(
    execFileSync(process.execPath, [fileURLToPath(new URL("lab/peak.js", import.meta.url)), command, `${size}`], {
      encoding: "utf8",
    }),
  );
const [few, many] = [peak("arena", 5000), peak("arena", 50_000)];
report("Peak memory at 5,000 games", few, { unit: " MB" });
report("Peak memory at 50,000 games against 5,000", many / few, { atMost: 1.25 });

const [short, long] = [peak("train", 0.25), peak("train", 2)];
report("Peak memory in 15 seconds of training", short, { unit: " MB" });
report("Peak memory in 2 minutes of training against 15 seconds", long / short, { atMost: 1.25 });

interface Postgres {
  readonly url: string;
  stop(): Promise<void>;
}

/** The database that KNOCKON_BENCH_DB names, or else the tests' throwaway one, which does not sync to disk. */
async function database(): Promise<Postgres> {
  const url = process.env.KNOCKON_BENCH_DB;
  if (url) return { url, stop: async () => {} };
  const support = await createJiti(import.meta.url).import<{ startPostgres(): Promise<Postgres> }>(
    "../../test/support/postgres.ts",
  );
  return support.startPostgres();
}

const { url: db, stop } = await database();
try {
  await compare("Queue workers", (workers, seed) =>
    withWorkers(db, workers, () => pace({ ...DUEL, games: games * workers, db, batch: 4, seed })),
  );
  // A job of one game of one action is all queue: fetching it, storing its result, deleting it and reading it back.
  const rates: number[] = [];
  for (let round = 0; round < ROUNDS; round++)
    rates.push(await withWorkers(db, 2, () => pace({ ...QUICK, games: 1500, db, batch: 1, seed: `${Date.now()}` })));
  const jobs = spread(rates);
  report("Empty jobs a second, with database and workers on this machine", jobs, { unit: "" });
  report("Queue cost of a job", 1000 / jobs.median, { unit: " ms" });
  for (const seconds of [1, 10])
    report(`Worker threads that one database can feed, at ${seconds} s a job`, Math.floor(jobs.median * seconds), {
      unit: "",
    });
} finally {
  await stop();
}
