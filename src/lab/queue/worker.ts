// `knockon worker`: polls the database for open runs, plays their jobs on its threads, and stores the results.
import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { KnockonError } from "knockon";
import { reasonOf } from "../../node/database-errors.ts";
import type { Code, Plan, Sources } from "../arena/plan.ts";
import type { Failed } from "../arena/thread.ts";
import { ThreadExecutor } from "../arena/thread-executor.ts";
import { type Database, openDatabase } from "./database.ts";
import { type Job, LEASE_SECONDS } from "./jobs.ts";
import { Library } from "./library.ts";
import { Shards } from "./training.ts";

const POLL_MS = 250;

export interface WorkOptions {
  /** A PostgreSQL URL. */
  readonly db: string;
  /** The files of the games and bots that it may play, besides the shipped ones. */
  readonly games?: readonly (string | URL)[] | undefined;
  readonly bots?: readonly (string | URL)[] | undefined;
  /** How many threads play. By default one for each core. */
  readonly workers?: number | undefined;
  /** Stops after this long with nothing to play. By default it waits for ever. */
  readonly idleSeconds?: number | undefined;
  /** Stops it, and hands the jobs that it holds to other workers. */
  readonly signal?: AbortSignal | undefined;
  readonly onReady?: ((workers: number) => void) | undefined;
  /** Called with how many games it has played so far. */
  readonly onProgress?: ((games: number) => void) | undefined;
  /** Called for each run that it refuses, and for trouble with the database. */
  readonly onWarning?: ((message: string) => void) | undefined;
}

export interface WorkResult {
  readonly games: number;
  /** The runs that it refused. */
  readonly refused: number;
}

interface OpenRun {
  readonly id: string;
  /** Plays a job and stores its answer. Gives the number of games played. */
  play(job: Job): Promise<number>;
  /** Stops its games once the run is closed. */
  readonly control: AbortController;
}

/** Plays the games that arenas, analyses and trainings have queued in a database. */
export async function work(options: WorkOptions): Promise<WorkResult> {
  const library = await Library.load(options.games ?? [], options.bots ?? []);
  const threads = new ThreadExecutor(options.workers);
  let database: Database | undefined;
  try {
    database = await openDatabase(options.db, options.signal);
    return await new Worker(database, threads, library, options).run();
  } finally {
    await threads.close();
    await database?.close();
  }
}

class Worker {
  private readonly database: Database;
  private readonly threads: ThreadExecutor;
  private readonly library: Library;
  private readonly options: WorkOptions;
  /** The open runs, oldest first. null for one that was refused. */
  private runs = new Map<string, OpenRun | null>();
  /** The jobs being played, by id. */
  private readonly held = new Map<string, { run: OpenRun; done: Promise<void> }>();
  private readonly result = { games: 0, refused: 0 };
  private trouble = "";
  /** Ends the main loop's pause. */
  private wake = (): void => {};

  constructor(database: Database, threads: ThreadExecutor, library: Library, options: WorkOptions) {
    this.database = database;
    this.threads = threads;
    this.library = library;
    this.options = options;
  }

  async run(): Promise<WorkResult> {
    const { signal, idleSeconds = Number.POSITIVE_INFINITY } = this.options;
    let [readAt, renewedAt, busyAt] = [-POLL_MS, 0, performance.now()];
    this.options.onReady?.(this.threads.size);
    while (!signal?.aborted) {
      const now = performance.now();
      const woken = new AbortController();
      this.wake = () => woken.abort();
      try {
        if (now - readAt >= POLL_MS) {
          await this.readRuns();
          readAt = now;
        }
        if (now - renewedAt >= (LEASE_SECONDS * 1000) / 5) {
          await this.renew();
          renewedAt = now;
        }
        await this.fetch();
        this.trouble = "";
      } catch (error) {
        this.warnOfOutage(error);
      }
      if (this.held.size > 0) busyAt = performance.now();
      else if (now - busyAt >= idleSeconds * 1000) break;
      await sleep(POLL_MS, undefined, { signal: woken.signal }).catch(() => {});
    }
    for (const run of this.runs.values()) run?.control.abort();
    await Promise.all([...this.held.values()].map(({ done }) => done));
    return this.result;
  }

  private async readRuns(): Promise<void> {
    const open = await this.database.query<{ id: string; plan: string }>(
      "select id, plan from knockon_lab.runs where open order by opened_at",
    );
    const runs = new Map<string, OpenRun | null>();
    for (const { id, plan } of open)
      runs.set(id, this.runs.has(id) ? (this.runs.get(id) ?? null) : await this.accept(id, plan));
    for (const [id, run] of this.runs) if (!runs.has(id)) run?.control.abort();
    this.runs = runs;
  }

  private async accept(id: string, text: string): Promise<OpenRun | null> {
    const plan = JSON.parse(text) as Plan | (Code & { training: true });
    try {
      const control = new AbortController();
      setMaxListeners(0, control.signal);
      const sources = await this.library.sourcesFor(plan);
      const { signal } = control;
      const play = "training" in plan ? this.shardsOf(id, sources, signal) : this.batchesOf(id, plan, sources, signal);
      return { id, play, control };
    } catch (error) {
      await this.database.query("insert into knockon_lab.refusals values ($1, $2, $3) on conflict do nothing", [
        id,
        `${hostname()}/${process.pid}`,
        reasonOf(error),
      ]);
      this.result.refused++;
      this.options.onWarning?.(`This worker refuses a run of ${plan.game?.id}: ${reasonOf(error)}`);
      return null;
    }
  }

  private async renew(): Promise<void> {
    for (const run of new Set([...this.held.values()].map((job) => job.run)))
      await this.database.jobsOf(run.id).renew([...this.held.keys()]);
  }

  private async fetch(): Promise<void> {
    for (const run of this.runs.values()) {
      const batchSize = this.threads.size - this.held.size;
      if (run === null || batchSize === 0) continue;
      for (const { id, data } of await this.database.jobsOf(run.id).take(batchSize)) {
        // Its lease may have run out while it was still being played here.
        if (this.held.has(id)) continue;
        const done = this.play(run, id, data)
          .catch((error) => this.warnOfOutage(error))
          .finally(() => {
            this.held.delete(id);
            this.wake();
          });
        this.held.set(id, { run, done });
      }
    }
  }

  private async play({ id, play, control }: OpenRun, jobId: string, job: Job): Promise<void> {
    const jobs = this.database.jobsOf(id);
    let games: number;
    try {
      games = await play(job);
    } catch (error) {
      await jobs.release(jobId);
      if (control.signal.aborted) return;
      throw error;
    }
    // If the worker dies before this, the job is played again and the second answer is dropped.
    await jobs.finish(jobId);
    this.result.games += games;
    this.options.onProgress?.(this.result.games);
  }

  private batchesOf(run: string, plan: Plan, sources: Sources, signal: AbortSignal): OpenRun["play"] {
    return async (job) => {
      const answer = await this.threads.playBatch({ plan, sources, ...job }, signal).catch(asFailure);
      await this.database.query("insert into knockon_lab.batches values ($1, $2, $3) on conflict do nothing", [
        run,
        job.first,
        JSON.stringify(answer),
      ]);
      return "results" in answer ? job.count : 0;
    };
  }

  private shardsOf(run: string, sources: Sources, signal: AbortSignal): OpenRun["play"] {
    const shards = new Shards(this.database.query, run);
    return (job) =>
      shards.play(job, (practice) => this.threads.learn(sources.game, "practise", practice, signal).catch(asFailure));
  }

  /** A worker outlives a database's restart: it says what is wrong once, and keeps trying. */
  private warnOfOutage(error: unknown): void {
    const trouble = `Waiting for the database: ${reasonOf(error)}.`;
    if (trouble !== this.trouble) this.options.onWarning?.(trouble);
    this.trouble = trouble;
  }
}

/** A fault in the rules is an answer, which the command reports. */
function asFailure(error: unknown): Failed {
  if (!(error instanceof KnockonError)) throw error;
  return { failure: { code: error.code, message: error.message } };
}
