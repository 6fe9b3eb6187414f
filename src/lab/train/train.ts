// `train`: finds or makes the model to start from, opens the threads and the queue, and keeps the run to its time.

import { setMaxListeners } from "node:events";
import { KnockonError } from "knockon";
import { engineFingerprint, fingerprint } from "../arena/fingerprint.ts";
import type { RunSettings } from "../arena/run.ts";
import { type Executor, ThreadExecutor } from "../arena/thread-executor.ts";
import { openQueueExecutor } from "../queue/executor.ts";
import type { Variation } from "../variants.ts";
import { readRequest } from "./request.ts";
import { paceByGames, paceByTime } from "./rounds.ts";
import { measureOf } from "./strength.ts";
import { Trainer } from "./trainer.ts";

/** How long after its time a run still waits for a round, as it must if a worker was lost. */
const GRACE_MS = 3000;
/** However short a run is, it may take this long to get through its first round. */
const LEAST_WAIT_MS = 20_000;

export interface TrainOptions extends Variation, Pick<RunSettings, "workers" | "db" | "onWarning"> {
  /** A shipped game's id, or a file. */
  readonly game: string | URL;
  /** The model's file. If it holds a model already, the training goes on from that. By default it is beside the game. */
  readonly out?: string | URL | undefined;
  /** Starts from nothing, and replaces the model in `out`. */
  readonly fresh?: boolean | undefined;
  /** 5 by default. With `games` it is only a hard limit, and there is none by default. */
  readonly minutes?: number | undefined;
  /** Trains for this many games. The seed then fixes the file, byte for byte. */
  readonly games?: number | undefined;
  readonly seed?: string | undefined;
  /** The seat counts to train for. By default all that the game allows, up to 6. */
  readonly seats?: number | readonly number[] | undefined;
  /** Ends the training early. What it has learned is saved, and the promise resolves. */
  readonly signal?: AbortSignal | undefined;
  /** Called once the game has loaded, and after each round. */
  readonly onProgress?: ((progress: TrainProgress) => void) | undefined;
}

export interface TrainProgress {
  /** The share of the run that is done, from 0 to 1. */
  readonly done: number;
  /** In this run. */
  readonly games: number;
  readonly seconds: number;
  /** What `strength` is: Elo points above random play, the team's mean score, or its mean reward from 0 to 1. */
  readonly measure: "rating" | "score" | "reward";
  /** Strength at each checkpoint. It begins with the runs that this one goes on from, and counts from the first of them. */
  readonly curve: readonly { readonly games: number; readonly seconds: number; readonly strength: number }[];
}

export interface TrainResult extends Omit<TrainProgress, "done"> {
  readonly game: string;
  readonly out: string;
  readonly seed: string;
  readonly seats: readonly number[];
  /** Of `games`, those that were cut off before they ended. */
  readonly unfinished: number;
  /** Whether it went on from a model in `out`. */
  readonly resumed: boolean;
  /** Whether `signal`, or the time limit on a run of `games`, ended it early. */
  readonly stopped: boolean;
  /** The model in `out`: its games in all runs, and whether it is this run's last. null if there is none. */
  readonly saved: { readonly games: number; readonly latest: boolean } | null;
}

/** Teaches a model to play a game by self-play, and keeps the best so far in a file. */
export async function train(options: TrainOptions): Promise<TrainResult> {
  const began = performance.now();
  const elapsedMs = (): number => performance.now() - began;
  const { game, source, games, limitMs, file, earlier, survey, command } = await readRequest(options);
  const { db, onProgress, onWarning } = options;
  const threads = new ThreadExecutor(options.workers);
  const control = new AbortController();
  const { signal } = control;
  const stop = (): void => control.abort();
  setMaxListeners(0, signal);
  if (options.signal?.aborted) stop();
  options.signal?.addEventListener("abort", stop);
  let timer: NodeJS.Timeout | undefined;
  let queue: Executor | undefined;
  try {
    const about = { game: game.id, out: file.path, seed: survey.seed, resumed: earlier !== null };
    const nothing = { games: 0, seconds: 0, measure: measureOf(game, survey.seats), curve: [] };
    onProgress?.({ ...nothing, done: 0 });
    if (db !== undefined) queue = await openQueueExecutor(db, { signal, onWarning });
    const unlessStopped = (error: unknown) => (signal.aborted ? null : Promise.reject(error));
    const model = earlier ?? (await threads.learn(source, "survey", survey, signal).catch(unlessStopped));
    if (!model) return { ...about, ...nothing, seats: survey.seats, unfinished: 0, stopped: true, saved: null };
    const { seats } = model.header;
    const leftOut = earlier ? [] : survey.seats.filter((count) => !seats.includes(count));
    if (leftOut.length > 0)
      onWarning?.(`${game.id} does not start with ${leftOut.join(" or ")} seats, so it is not trained for that.`);

    const timed = games === undefined;
    const deadline = timed ? Math.max(LEAST_WAIT_MS, limitMs + GRACE_MS) : limitMs;
    if (Number.isFinite(deadline)) timer = setTimeout(stop, Math.max(0, deadline - elapsedMs()));
    const rules = { id: game.id, version: game.version, fingerprint: await fingerprint(source) };
    const outcome = await new Trainer({
      subject: { game, source, plan: { engine: engineFingerprint(), game: rules, bots: [] } },
      model,
      resumed: about.resumed,
      pace: timed ? paceByTime(limitMs, queue ? "queue" : "threads") : paceByGames(games),
      executor: queue ?? threads,
      threads,
      seed: survey.seed,
      command,
      timed,
      elapsedMs,
      save: (best) => file.save(best),
      onProgress,
      signal,
    }).run();
    const byCaller = options.signal?.aborted === true;
    if (outcome.games === 0 && !byCaller) {
      const advice = queue ? "Start a worker with: knockon worker --db URL" : "Give it more minutes.";
      throw new KnockonError("stalled", `No game was played in that time, so nothing was saved. ${advice}`);
    }
    return { ...about, seats, ...outcome, stopped: outcome.stopped && (byCaller || !timed) };
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", stop);
    await threads.close();
    await queue?.close();
  }
}
