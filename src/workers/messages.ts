import type { Action } from "knockon";
import type { Question, Verdict } from "../bots/run-bot.ts";

/** How a worker finds a game or a bot. A new revision of the same source is loaded afresh. */
export interface Reference {
  readonly source: string;
  readonly revision: number;
}

export interface Pairing {
  readonly game: Reference;
  readonly bot: Reference;
}

export type ToWorker = ({ type: "load" } & Pairing) | ({ type: "think"; question: Question } & Pairing);

export type FromWorker =
  /** The worker has heard the request, so no earlier bot is still holding it up. */
  | { type: "heard" }
  | { type: "loaded" }
  | { type: "unloadable"; detail: string }
  | { type: "started" }
  | { type: "offered"; action: Action }
  | { type: "answered"; verdict: Verdict };

/** What a host needs of a kind of worker. */
export interface Link {
  send(message: ToWorker): void;
  kill(): Promise<unknown>;
}

export interface LinkEvents {
  message(message: FromWorker): void;
  died(reason: "memory" | "exit" | "error", detail: string): void;
}

export type Connect = (events: LinkEvents) => Link;

/** In Node, a worker's process also reports what the bot prints, and how its thread ended. */
export type FromGuard =
  | FromWorker
  | { type: "printed"; line: string }
  | { type: "died"; reason: "memory" | "exit" | "error"; detail: string };
