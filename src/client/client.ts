// The interface that the online, local and replay clients share, and the small parts that all three are built from.
import type { ActionOf, Failure, Game, MatchRecord, Result, Seat, Situation, Step, ViewEventOf, ViewOf } from "knockon";
import { refusal } from "../core/internal.ts";
import type { ChatLine, Deadline, Draft, MatchInfo, RematchTaken } from "../protocol/messages.ts";
import type { Store } from "./store.ts";

/** A step as a viewer sees it. */
export type StepOf<G extends Game> = Step<ViewOf<G>, ViewEventOf<G>>;

/** The steps of the setup (version 0) or of one action, and where they leave the match, as one viewer knows it. */
export interface Update<G extends Game = Game> {
  readonly version: number;
  readonly steps: readonly StepOf<G>[];
  readonly situation: Situation<ViewOf<G>>;
  /** Why the action was taken for the seat, if it was: "timeout" from the clock, "deadline", or a bot's reason. */
  readonly fallback?: string;
}

/** Who is in a seat. */
export interface Occupant {
  /** Null while the seat is free. */
  readonly name: string | null;
  /** The bot's id, or null for a person. */
  readonly bot: string | null;
  readonly present: boolean;
  /** Why this seat's last action was chosen for it, if it was: see `fallback` of an update. */
  readonly fallback: string | null;
}

export interface SeatClock {
  /** The time that was left at `since`. */
  readonly leftMs: number;
  /** The `Date.now()` of this machine from which it has been running, or null while it is stopped. */
  readonly since: number | null;
}

/** The latest state that is known of a match. A screen shows it through a step player, which lags behind. */
export interface ClientState<G extends Game = Game> {
  readonly status: "loading" | "waiting" | "playing" | "over";
  /** "closed" is final, and `error` says why if it was not asked for. */
  readonly connection: "connecting" | "open" | "reconnecting" | "closed";
  readonly error: Failure | null;
  /** The viewer's seat, or null for a spectator. */
  readonly seat: Seat | null;
  readonly seats: readonly Occupant[];
  /** In order of version, with no gaps. */
  readonly history: readonly Update<G>[];
  /** When `history` is replaced, a step player jumps to this version and animates only the later ones. */
  readonly seen: number;
  /** Whether an action of the viewer's has been sent and has yet to settle. */
  readonly pending: boolean;
  readonly canUndo: boolean;
  /** By seat, or null in a match with no clock. */
  readonly clocks: readonly SeatClock[] | null;
  /** The open questions with `withinMs` that the viewer may know of. Each had `leftMs` at the `Date.now()` of `since`. */
  readonly deadlines?: readonly (Deadline & { readonly since: number })[];
  readonly chat: readonly ChatLine[];
  /** Online: what the lobby knows of the match, and how many are watching it. */
  readonly info: MatchInfo | null;
  readonly spectators: number;
  /** On a shared screen, the person who must act next and may not see this view. */
  readonly handover: Seat | null;
}

/** One viewer's access to a match: online, local or replayed. Each promise settles with a result, and none rejects. */
export interface MatchClient<G extends Game = Game> extends Store<ClientState<G>> {
  readonly kind: "online" | "local" | "replay";
  /** The rules, if this side has them. Previews need them. */
  readonly game: G | null;
  /** The viewer's, after the last update; none while an action is pending. Long lists are made only when asked for. */
  legalActions(): readonly ActionOf<G>[];
  /**
   * Builds an action one decision at a time, and lists nothing. With no `type`, it gives a draft of each action that the
   * viewer can take. With one, it gives the one draft that those answers lead to. All of this package's clients have it.
   */
  walk?(type?: string, answers?: readonly unknown[]): Promise<Result<readonly Draft<ActionOf<G>>[]>>;
  submit(action: ActionOf<G>): Promise<Result<null>>;
  /** As `submit`, for an action that was chosen at an earlier `version`. It is refused as "stale" if that matters. */
  submitAt?(version: number, action: ActionOf<G>): Promise<Result<null>>;
  undo(): Promise<Result<null>>;
  resign(): Promise<Result<null>>;
  say(text: string): Promise<Result<null>>;
  /** Online, gives the next match and the viewer's token for it. A local match starts again in place, and gives null. */
  rematch(): Promise<Result<RematchTaken | null>>;
  /** Changes the viewer: to any seat in a replay, and to a person's seat or none on a shared screen. */
  viewAs(seat: Seat | null): Result<null>;
  /** The record, which holds every secret. Online there is none until the match is over. */
  record(): Promise<Result<MatchRecord>>;
  close(): void;
}

export const OK: Result<null> = { ok: true, value: null };

/** Gives a `KnockonError` that `work` throws as a refusal. */
export function attempt(work: () => void): Result<null> {
  try {
    work();
    return OK;
  } catch (error) {
    return refusal(error);
  }
}

/** The occupant of a seat in a local match or a replay, who is always present. */
export function occupant({ name, bot }: { name?: string; bot?: string }, seat: Seat): Occupant {
  return { name: name ?? bot ?? `Seat ${seat + 1}`, bot: bot ?? null, present: true, fallback: null };
}

/** One list for "none", so that hooks which depend on it do not run again. */
export const NONE: readonly never[] = [];

export const NO_DRAFTS: Result<readonly never[]> = { ok: true, value: NONE };

/** Deadlines as the state holds them, read at this moment. */
export const timed = (deadlines: readonly Deadline[] | undefined): ClientState["deadlines"] =>
  deadlines?.map((deadline) => ({ ...deadline, since: Date.now() })) ?? NONE;

export const INITIAL_STATE: ClientState<never> = {
  status: "loading",
  connection: "open",
  error: null,
  seat: null,
  seats: [],
  history: [],
  seen: -1,
  pending: false,
  canUndo: false,
  clocks: null,
  deadlines: NONE,
  chat: [],
  info: null,
  spectators: 0,
  handover: null,
};
