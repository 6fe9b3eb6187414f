// The code that runs in a thread of the lab: it loads the game and the bots, and plays batches of matches or trains.

import { Console } from "node:console";
import { type Failure, KnockonError } from "knockon";
import { type Decision, type Question, random, runBot } from "knockon/bots";
import { createClock, type LoadedGame, loadBot, loadGame } from "knockon/bots/node";
import { move, transferableSymbol, valueSymbol } from "piscina";
import { isCodeFile } from "../../node/import-file.ts";
import { placeOf } from "../../node/place.ts";
import { type InputOf, TASKS, type TaskName } from "../train/tasks.ts";
import type { Plan, Sources } from "./plan.ts";
import { type MatchResult, playMatch } from "./play.ts";
import { Schedule } from "./schedule.ts";

export interface Batch {
  readonly plan: Plan;
  readonly sources: Sources;
  readonly first: number;
  readonly count: number;
}

interface Watched {
  /** Shared with the host: how many times the thread has moved on, and the milliseconds that it may now take. */
  readonly heartbeat: Int32Array;
}

interface Task extends Batch, Watched {
  /** Runs shipped bots in workers too. */
  readonly guarded: boolean;
}

interface LearningTask extends Watched {
  readonly source: string;
  readonly name: TaskName;
  readonly input: InputOf<TaskName>;
}

/** An error loses its class between threads, so it travels as data. */
export interface Failed {
  readonly failure: Failure;
}

export interface Played {
  readonly results: MatchResult[];
  readonly ms: number;
}

export type Answer = Played | Failed;

export interface BotQuery {
  readonly name: string;
  readonly game: string | undefined;
  readonly seats: number | undefined;
}

export interface Identity {
  readonly id: string;
  readonly source: string;
}

type Player = (game: LoadedGame, question: Question) => Promise<Decision>;

const LOAD_MS = 120_000;
const RULES_MS = 10_000;
/** As much as a bot worker allows an iteration. */
const ITERATION_MS = 5;

// Standard output is for results.
globalThis.console = new Console(process.stderr);

const games = new Map<string, LoadedGame>();
const players = new Map<string, Player>();
let latest: { key: string; schedule: Schedule } | undefined;

async function cached<T>(cache: Map<string, T>, key: string, make: () => Promise<T>): Promise<T> {
  if (!cache.has(key)) cache.set(key, await make());
  return cache.get(key) as T;
}

async function answering<T>(work: () => Promise<T>): Promise<T | Failed> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof KnockonError)) throw error;
    return {
      failure: { code: error.code, message: (error.code === "bad-file" ? "" : placeOf(error.cause)) + error.message },
    };
  }
}

export function identify({ name, game, seats }: BotQuery): Promise<Identity | Failed> {
  return answering(async () => {
    const { bot, source } = await loadBot(name, game === undefined ? game : (await loadGame(game)).game, seats);
    return { id: bot.id, source };
  });
}

/**
 * A shipped bot or a model runs in this thread, which costs no messages. A user's code runs in a worker of its
 * own, where it can hang, exit or run out of memory without ending the run.
 */
async function playerOf(source: string, isolated: boolean): Promise<Player> {
  if (!isolated) {
    const { bot } = await loadBot(source);
    return ({ game }, question) => runBot({ ...question, game, bot, now: () => performance.now() });
  }
  const clock = createClock({ workers: 1 });
  // The worker loads the bot by its source. Any object can stand for it here, so its file never runs in this thread.
  const bot = { source, bot: random };
  return (game, question) => clock.think({ ...question, game, bot });
}

/** Tells the watchdog that the thread has moved on, and how long it may take until it next does. */
function beat(heartbeat: Int32Array, ms: number): void {
  Atomics.store(heartbeat, 1, Math.min(ms, 2 ** 31 - 1));
  Atomics.add(heartbeat, 0, 1);
}

/** Runs a part of a training. Weights in its result are moved to the host, not copied. */
export function learn({ source, name, input, heartbeat }: LearningTask): Promise<unknown> {
  return answering(async () => {
    beat(heartbeat, LOAD_MS);
    const { game } = await cached(games, source, () => loadGame(source));
    const moveOn = (): void => beat(heartbeat, RULES_MS);
    moveOn();
    const result = TASKS[name](game, input as never, moveOn);
    if (!("weights" in result)) return result;
    return move({ [transferableSymbol]: [result.weights.buffer], [valueSymbol]: result } as never);
  });
}

/** Plays whole matches. */
export default function playBatch({ plan, sources, first, count, guarded, heartbeat }: Task): Promise<Answer> {
  const allow = (ms: number): void => beat(heartbeat, ms);
  return answering(async () => {
    allow(LOAD_MS);
    // A worker outlives a training that replaces the model beside a game.
    const game = await cached(games, `${plan.model} ${sources.game}`, () => loadGame(sources.game));
    const isolated = sources.bots.map((source) => guarded || isCodeFile(source));
    const seated: Player[] = [];
    for (const [place, source] of sources.bots.entries())
      seated.push(await cached(players, `${isolated[place]} ${source}`, () => playerOf(source, isolated[place])));
    const key = JSON.stringify(plan);
    if (latest?.key !== key) latest = { key, schedule: new Schedule(plan) };

    const think = async (place: number, question: Question): Promise<Decision> => {
      allow((isolated[place] ? LOAD_MS : RULES_MS) + (question.timeMs ?? ITERATION_MS * (question.iterations ?? 0)));
      const decision = await seated[place](game, question);
      allow(RULES_MS);
      return decision;
    };
    const began = performance.now();
    const results: MatchResult[] = [];
    for (let number = first; number < first + count; number++) {
      allow(RULES_MS);
      results.push(await playMatch({ game: game.game, plan, schedule: latest.schedule, think }, number));
    }
    return { results, ms: performance.now() - began };
  });
}
