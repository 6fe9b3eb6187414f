// A training on the queue. The command stores each round's model once, in `rounds`, and queues a job for each shard.
// A worker stores what its shard has learned in `lessons`. Jobs are numbered on from round to round.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { KnockonError } from "knockon";
import type { Model } from "../../bots/model/format.ts";
import type { Lesson } from "../../bots/model/learn/index.ts";
import { digest } from "../arena/fingerprint.ts";
import type { Code } from "../arena/plan.ts";
import type { Failed } from "../arena/thread.ts";
import type { Round } from "../train/rounds.ts";
import { type Practice, sharedNow } from "../train/tasks.ts";
import type { Database, Query } from "./database.ts";
import type { Job } from "./jobs.ts";
import { POLL_MS, QueuedRun, REFILL_MS } from "./queued-run.ts";

/** The jobs of the first round by time. Later rounds have a few more than there were threads to take them. */
const FIRST_SHARDS = 8;
/** Each costs a copy of the weights in the database and in the command's memory. */
const MOST_SHARDS = 64;

type Settings = Pick<Round, "seed" | "progress"> & Pick<Model, "header">;

const toBytes = (weights: Float32Array): Buffer => Buffer.from(weights.buffer, weights.byteOffset, weights.byteLength);
const toWeights = (bytes: Buffer): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);

/** The command's side. */
export class QueuedTraining {
  private readonly database: Database;
  private readonly run: QueuedRun;
  private nextJob = 0;
  private shards = FIRST_SHARDS;

  constructor(database: Database, code: Code, warn: (message: string) => void) {
    this.database = database;
    // A training is resumed from its file, so no later command needs to find this run.
    this.run = new QueuedRun(database, digest(randomUUID()), JSON.stringify({ ...code, training: true }), warn);
  }

  async practise(round: Round, signal: AbortSignal): Promise<Lesson[]> {
    const counts = "games" in round.size ? round.size.games : Array<number>(this.shards).fill(0);
    const jobs = counts.map((count): Job => ({ first: this.nextJob++, count }));
    const answers = new Map<number, Lesson | null>();
    let refilledAt = Number.NEGATIVE_INFINITY;
    while (answers.size < jobs.length) {
      await this.run.attempt(signal, async () => {
        if (performance.now() - refilledAt >= REFILL_MS) {
          await this.refill(round, jobs);
          refilledAt = performance.now();
        }
        await this.collect(jobs[0].first, answers);
      });
      if (answers.size < jobs.length) await sleep(POLL_MS);
    }
    const lessons = jobs.flatMap(({ first }) => answers.get(first) ?? []);
    this.shards = Math.min(MOST_SHARDS, lessons.length < jobs.length ? lessons.length + 2 : 2 * jobs.length);
    return lessons;
  }

  /** Makes sure that the round is stored, and that each of its jobs is answered or queued. */
  private async refill({ model, seed, progress, size }: Round, jobs: readonly Job[]): Promise<void> {
    const { query, jobsOf } = this.database;
    const key = [this.run.id, jobs[0].first];
    const queued = await this.run.tend(() => "a round of training");
    if ((await query("select from knockon_lab.rounds where run = $1 and first = $2", key)).length === 0) {
      await query("delete from knockon_lab.rounds where run = $1", [this.run.id]);
      await query(
        "insert into knockon_lab.rounds values ($1, $2, $3, $4, clock_timestamp() + $5 * interval '1 millisecond')",
        [
          ...key,
          JSON.stringify({ header: model.header, seed, progress } satisfies Settings),
          toBytes(model.weights),
          "ms" in size ? size.ms : null,
        ],
      );
    }
    const stored = await query<{ job: number }>(
      "select job from knockon_lab.lessons where run = $1 and round = $2",
      key,
    );
    const known = new Set([...queued, ...stored.map(({ job }) => job)]);
    const missing = jobs.filter(({ first }) => !known.has(first));
    if (missing.length > 0) await jobsOf(this.run.id).add(missing);
  }

  /** Reads the new answers one at a time, since each may be megabytes. */
  private async collect(round: number, answers: Map<number, Lesson | null>): Promise<void> {
    for (;;) {
      const [row] = await this.database.query<{ job: number; answer: string; weights: Buffer | null }>(
        "select job, answer, weights from knockon_lab.lessons where run = $1 and round = $2 and job <> all($3) limit 1",
        [this.run.id, round, [...answers.keys()]],
      );
      if (!row) return;
      const answer = JSON.parse(row.answer) as Omit<Lesson, "weights"> | Failed;
      if ("failure" in answer) throw new KnockonError(answer.failure.code, answer.failure.message);
      answers.set(row.job, row.weights && { ...answer, weights: toWeights(row.weights) });
      this.run.noteWork();
    }
  }

  async close(): Promise<void> {
    await this.run.close();
    await this.database.query("delete from knockon_lab.runs where id = $1", [this.run.id]);
  }
}

/** A worker's side. */
export class Shards {
  private readonly query: Query;
  private readonly run: string;
  /** The worker's threads share one download of a round's weights. */
  private latest: { round: number; weights: Promise<Float32Array | null> } | undefined;

  constructor(query: Query, run: string) {
    this.query = query;
    this.run = run;
  }

  /** Has `practise` play a job, and stores the answer. Gives the number of games played. */
  async play({ first, count }: Job, practise: (practice: Practice) => Promise<Lesson | Failed>): Promise<number> {
    // The deadline is on the database's clock, so that all machines end together.
    const [row] = await this.query<{ round: number; settings: string; ms: number | null }>(
      `select first as round, settings, 1000 * extract(epoch from ends_at - clock_timestamp())::float as ms
       from knockon_lab.rounds where run = $1 and first <= $2`,
      [this.run, first],
    );
    if (!row) return 0;
    const until = sharedNow() + (row.ms ?? Number.POSITIVE_INFINITY);
    // A job that no thread was free to take in time is answered with nothing.
    const weights = until > sharedNow() ? await this.weightsOf(row.round) : null;
    const { header, seed, progress } = JSON.parse(row.settings) as Settings;
    const games = row.ms === null ? count : Number.POSITIVE_INFINITY;
    const answer =
      weights &&
      (await practise({ model: { header, weights }, seed: `${seed}/${first - row.round}`, progress, games, until }));
    const lesson = answer && "weights" in answer ? answer : null;
    await this.query(
      `insert into knockon_lab.lessons select run, first, $3, $4, $5 from knockon_lab.rounds
       where run = $1 and first = $2 for key share on conflict do nothing`,
      [
        this.run,
        row.round,
        first,
        JSON.stringify({ ...answer, weights: undefined }),
        lesson && toBytes(lesson.weights),
      ],
    );
    return lesson?.games ?? 0;
  }

  private async weightsOf(round: number): Promise<Float32Array | null> {
    if (this.latest?.round !== round) {
      const rows = this.query<{ weights: Buffer }>(
        "select weights from knockon_lab.rounds where run = $1 and first = $2",
        [this.run, round],
      );
      this.latest = { round, weights: rows.then(([row]) => (row ? toWeights(row.weights) : null)) };
    }
    try {
      return await this.latest.weights;
    } catch (error) {
      this.latest = undefined;
      throw error;
    }
  }
}
