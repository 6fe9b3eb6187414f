import type { FastifyRequest } from "fastify";
import type { Failure, Game, MatchRecord, Outcome } from "knockon";
import type { LoadedGame } from "knockon/bots/node";
import type { SeatInfo } from "../protocol/messages.ts";
import type { Limits } from "./limits.ts";

/**
 * A shipped game's id, a file, what `loadGame` gave, or a game. Workers cannot load a game of your own from the
 * object alone, so such a game has only the `random` bot.
 */
export type GameSource = string | URL | LoadedGame | Game;

/** Someone who is signed in to the host's own site. */
export interface User {
  readonly id: string;
  /** Shown instead of the name that the request gives. */
  readonly name?: string;
}

export interface MatchEnd {
  readonly id: string;
  readonly outcome: Outcome;
  /** `user` is the id that `signIn` gave for whoever holds the seat. */
  readonly seats: readonly (SeatInfo & { readonly user: string | null })[];
  readonly record: MatchRecord;
}

export interface PluginOptions {
  /** By default the shipped games. Of several versions of one id, new matches get the highest. */
  readonly games?: readonly GameSource[] | undefined;
  /** Files of bots, or of trained models, to offer beside the shipped ones. */
  readonly bots?: readonly (string | URL)[] | undefined;
  /** A SQLite file, ":memory:", or a postgres:// URL. "knockon.db" by default. */
  readonly db?: string | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** The origins of browser apps elsewhere that may use the server, or "*" for any. */
  readonly origins?: readonly string[] | undefined;
  /** How many bots may think at once. By default one fewer than the cores, and at least 2. */
  readonly workers?: number | undefined;
  /** Deletes matches in which nothing has happened for so many days. By default none is ever deleted. */
  readonly keepDays?: number | undefined;
  /** Who is asking to create a match or to take a seat. Null refuses the request. */
  readonly signIn?: ((request: FastifyRequest) => User | null | Promise<User | null>) | undefined;
  /** Called for each match that ends, and again later if it throws or the node dies first. */
  readonly onMatchEnd?: ((end: MatchEnd) => void | Promise<void>) | undefined;
  /** Hears what a rule threw, or that it was stopped for taking too long. Clients are told only that something did. */
  readonly onRuleError?: ((error: Failure, matchId: string) => void) | undefined;
}

/** What became of one unfinished match when its rules were reloaded. */
export interface Reloaded {
  readonly id: string;
  readonly kept: number;
  readonly dropped: number;
}

/** `app.knockon`. */
export interface ServerControls {
  /** This node's figures, in Prometheus's text format. */
  metrics(): Promise<string>;
  /**
   * For development on one node: swaps in a game's rules, and replays each of its unfinished matches. The first action
   * that the new rules refuse is deleted from the log, with all that follow it. If a rule throws or loops, nothing is
   * changed, and the promise rejects with that error. A finished match keeps the rules that it ended under.
   */
  reloadGame(game: GameSource): Promise<Reloaded[]>;
}

declare module "fastify" {
  interface FastifyInstance {
    knockon: ServerControls;
  }
}
