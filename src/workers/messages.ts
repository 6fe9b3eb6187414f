// The messages between a pool and its workers. The "host" is the program that owns the pool.
import type { Action } from "knockon";
import type { Question, Verdict } from "../bots/run-bot.ts";

/** How a worker finds a game or a bot. A new revision of the same source is loaded afresh. */
export interface Reference {
  readonly source: string;
  readonly revision: number;
}

export interface GameAndBot {
  readonly game: Reference;
  readonly bot: Reference;
}

export type ToWorker = ({ type: "load" } & GameAndBot) | ({ type: "think"; question: Question } & GameAndBot);

export type FromWorker =
  /** The worker has received the request, so no earlier bot is still running in it. */
  | { type: "acknowledged" }
  | { type: "loaded" }
  | { type: "unloadable"; detail: string }
  | { type: "started" }
  | { type: "offered"; action: Action }
  | { type: "answered"; verdict: Verdict };

/** A connection to one worker: a process in Node, or a Web Worker in a browser. */
export interface Link {
  send(message: ToWorker): void;
  /** Sets how long the present or next bot is told that it has, counted from its start. Only Node's workers can. */
  allow?(ms: number): void;
  kill(): Promise<unknown>;
}

export interface LinkEvents {
  message(message: FromWorker): void;
  died(reason: "memory" | "exit" | "error", detail: string): void;
}

export type Connect = (events: LinkEvents) => Link;

/** In Node, a worker's process also reports what the bot prints, and how its thread ended. */
export type FromProcess =
  | FromWorker
  | { type: "printed"; line: string }
  | { type: "died"; reason: "memory" | "exit" | "error"; detail: string };
