// All that travels between a server and its clients, as plain types. Everything is JSON.
// A token travels as `Authorization: Bearer` over HTTP, and in `hello` on a socket; never in a URL.
import type { Action, Failure, Outcome, Prompt, Seat, Situation, Step } from "knockon";

/**
 * The change from one JSON value to another. A leaf stands for itself; `[value]` replaces; `[]` removes a key;
 * `[start, removed, added]` splices a list or a text; an object patches the keys or indices that it names.
 */
export type Patch =
  | string
  | number
  | boolean
  | null
  | readonly []
  | readonly [value: unknown]
  | readonly [start: number, removed: number, added: string | readonly unknown[]]
  | { readonly [key: string]: Patch };

/** The body of every HTTP answer of 400 or above. */
export interface ErrorAnswer {
  readonly error: Failure;
}

/** One item of the list that `GET /api/games` gives. */
export interface GameInfo {
  readonly id: string;
  readonly title: string;
  readonly version: number;
  readonly seats: { readonly min: number; readonly max: number };
  /** A JSON Schema of its options. Null if it takes none, or if its schema cannot describe itself. */
  readonly options: Readonly<Record<string, unknown>> | null;
  /** The ids of the bots that can play it on this server. */
  readonly bots: readonly string[];
  /** For each of `bots`, the numbers of seats that a match may have for it to play. */
  readonly botSeats: Readonly<Record<string, readonly number[]>>;
  /** The most that a bot's `timeMs` and `minMs` may be. */
  readonly maxBotMs: number;
  readonly undo: "turn" | "last" | null;
  /** Whether it has an `onTimeout`, which a clock with `onTimeout: "game"` needs. */
  readonly onTimeout?: boolean;
  /** For a game with teams: the numbers of seats at which all are in one. */
  readonly cooperative?: readonly number[];
}

export type MatchStatus = "waiting" | "playing" | "over";

/** Either `moveMs` for each action, or `bankMs` for the whole match and `incrementMs` more after each turn. */
export interface ClockRule {
  readonly moveMs?: number;
  readonly bankMs?: number;
  readonly incrementMs?: number;
  /** What the server does for a seat whose time is up: "resign" (the default), a "random" action, or the "game"'s own. */
  readonly onTimeout?: "resign" | "random" | "game";
}

/** A bot of the server's in a seat. It is thinking whenever that seat is active. */
export interface BotSeat {
  readonly id: string;
  readonly timeMs: number;
  readonly minMs: number;
  readonly iterations?: number;
}

export interface SeatInfo {
  readonly seat: Seat;
  /** Null while the seat is free. It is a stranger's text: never show it as markup. */
  readonly name: string | null;
  readonly bot: BotSeat | null;
  /** In a rematch: the seat is kept for someone who has not accepted yet. */
  readonly invited: boolean;
}

/** A person who left a seat, or handed it to a bot, while the match was at `version`. */
export interface Departure {
  readonly seat: Seat;
  readonly name: string;
  readonly version: number;
}

/** What anyone with a match's id may know of it, apart from the play. */
export interface MatchInfo {
  readonly id: string;
  readonly game: string;
  readonly gameVersion: number;
  readonly status: MatchStatus;
  /** A private match is in no list: its id is the invitation. */
  readonly private: boolean;
  readonly options: unknown;
  readonly clock: ClockRule | null;
  readonly seats: readonly SeatInfo[];
  /** The id of the rematch, once one has been asked for. */
  readonly rematch: string | null;
  /** The people who gave up their seats during play, oldest first. Absent if none has. */
  readonly departures?: readonly Departure[];
  /** Milliseconds since 1970. */
  readonly createdAt: number;
  /** The result, once the match is over. */
  readonly outcome?: Outcome | null;
}

/** Who has a socket open, on any node. */
export interface Presence {
  readonly seats: readonly Seat[];
  readonly spectators: number;
}

export interface ChatLine {
  /** Counts from 1 in each match. */
  readonly id: number;
  readonly seat: Seat;
  readonly name: string;
  readonly text: string;
  readonly at: number;
}

/** `POST /api/matches` → 201 `MatchCreated`. */
export interface CreateMatch {
  readonly game: string;
  /** By default the fewest that the game allows. */
  readonly seats?: number;
  readonly options?: unknown;
  readonly private?: boolean;
  readonly clock?: ClockRule;
}

export interface MatchCreated {
  readonly id: string;
  /** It seats bots and frees seats. It holds no seat: the host sees what a spectator sees. */
  readonly hostToken: string;
}

/** The query of `GET /api/matches` → `MatchPage`: public matches, newest first. */
export interface MatchQuery {
  /** By default both "waiting" and "playing". */
  readonly status?: MatchStatus;
  readonly game?: string;
  /** 1 to 100; 20 by default. */
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly after?: string;
}

export interface MatchPage {
  readonly matches: readonly MatchInfo[];
  readonly next: string | null;
}

/**
 * `POST /api/matches/:id/seats` → 201 `SeatTaken`.
 * `PUT /api/matches/:id/seats/:seat/name` `{ name }` → 204 renames it before play starts, with its own token.
 * `DELETE /api/matches/:id/seats/:seat` → 204 leaves it, with its own token or, before play starts, the host's.
 */
export interface TakeSeat {
  readonly name: string;
  /** By default the lowest that is free. */
  readonly seat?: Seat;
}

export interface SeatTaken {
  readonly seat: Seat;
  readonly token: string;
}

/**
 * `POST /api/matches/:id/seats`, as host → 201 `{ seat }`: a bot takes a free seat.
 * `PUT /api/matches/:id/seats/:seat`, with that seat's token → 200 `{ seat }`: hands it over, and ends the token.
 */
export interface SeatBot {
  readonly bot: string;
  /** The time that it may think. 1000 by default. */
  readonly timeMs?: number;
  /** The least time before it moves. 500 by default. */
  readonly minMs?: number;
  /** Its strength: it stops after so many iterations, if the time has not run out before. */
  readonly iterations?: number;
  /** For `POST`: by default the lowest that is free. */
  readonly seat?: Seat;
}

/**
 * `POST /api/matches/:id/rematch` → 201, once the match is over, with a seat's token or the host's.
 * The first call makes a private match with every player moved on by one seat; each person accepts by the same call.
 */
export interface RematchTaken {
  readonly id: string;
  /** Absent for a host, who has no seat. */
  readonly seat?: Seat;
  readonly token?: string;
  /** Only for the first to ask. */
  readonly hostToken?: string;
}

/** A situation without its view. */
export type SeenFlow = Omit<Situation, "view">;

/** Actions as the inputs of each type, in their order. */
export type PackedActions = readonly (readonly [type: string, inputs: readonly unknown[]])[];

/** What a viewer may do now. It comes with the newest update only, and is not kept in the history. */
export interface Prospects {
  /**
   * The legal actions by type, such as `[["drop", [0, 1, 2]]]`. It is absent for a seat that can do nothing, and null
   * for a form or where there may be very many: send `walk` or `legal`, or work them out from the situation.
   */
  readonly inputs?: PackedActions | null;
  readonly canUndo?: boolean;
  /** With a clock: each seat's time as this was sent. It is running for the active seats. */
  readonly timeLeft?: readonly number[];
  /** Those that this viewer may know of. Absent if there are none. */
  readonly deadlines?: readonly Deadline[];
}

/** The time that a seat has to answer a question with `withinMs`. */
export interface Deadline {
  readonly seat: Seat;
  readonly withinMs: number;
  /** As this was sent. */
  readonly leftMs: number;
}

/** An action part of the way through its decisions. It has either `prompt` or `action`. */
export interface Draft<A extends Action = Action> {
  readonly type: string;
  readonly anytime: boolean;
  /** One for each prompt so far. */
  readonly answers: readonly unknown[];
  /** The next decision. */
  readonly prompt?: Prompt | undefined;
  /** The finished action, ready to be submitted. */
  readonly action?: A | undefined;
}

/** `POST /api/matches/:id/drafts`, with a seat's token → `DraftsAnswer`. It changes nothing. */
export interface Walk {
  /** Left out, the answer has a draft with no answers for each type of action that the seat can take. */
  readonly type?: string | undefined;
  readonly answers?: readonly unknown[] | undefined;
}

export interface DraftsAnswer {
  readonly version: number;
  readonly drafts: readonly Draft[];
}

/**
 * `GET /api/matches/:id`. While the match is waiting, `version` is 0 and `view` and `flow` are null.
 * With `?legal=false`, no actions are listed or counted.
 */
export interface MatchState<View = unknown> extends MatchInfo, Omit<Prospects, "inputs"> {
  readonly version: number;
  /** The token's seat; null for a spectator or the host. */
  readonly seat: Seat | null;
  readonly active: readonly Seat[];
  readonly view: View | null;
  readonly flow: SeenFlow | null;
  readonly legalActions: readonly Action[];
  /** More than the length of `legalActions` if the server's limit cut that list short. */
  readonly legalCount: number;
  readonly outcome: Outcome | null;
  readonly presence: Presence;
}

/** `POST /api/matches/:id/actions` → `StepsAnswer`. To resign or undo, submit `RESIGN` or `UNDO`. */
export interface Submit {
  /** The version that the seat was looking at. */
  readonly version: number;
  readonly action: { readonly type: string; readonly input?: unknown };
  /** Up to 64 characters. Sent again with the same token, it gets the first answer and changes nothing. */
  readonly key?: string;
}

/**
 * Also the answer of `GET /api/matches/:id/steps?since=VERSION`, where the lists are joined end to end.
 * Version 0 is the setup, so `since=-1`, the default, includes the opening steps.
 */
export interface StepsAnswer<View = unknown> {
  /** The version that the last step led to. */
  readonly version: number;
  readonly steps: readonly Step<View>[];
  /** One version alone was past the limit on an answer's size: this many steps before its last are left out. */
  readonly omitted?: number;
  /** The answer was cut short: ask again since `version`. */
  readonly more?: true;
}

/** A step whose `stateAfter` is a patch on the view before it. No patch means no change. */
export interface PackedStep extends Omit<Step, "stateAfter"> {
  readonly patch?: Patch;
}

/** What one action, or at version 0 the setup, did for one viewer. `applyUpdate` unpacks it. */
export interface PackedUpdate {
  readonly version: number;
  readonly steps: readonly PackedStep[];
  /** A patch on the `SeenFlow`. */
  readonly flow?: Patch;
  /** Why the action was not the seat's own final answer: "timeout" from the clock, "deadline", or a bot's reason. */
  readonly fallback?: string;
  /** The steps were past the limit on an answer's size: this many before the last are left out, and its patch covers them. */
  readonly omitted?: number;
}

/** `GET /api/matches/:id/history?since=VERSION`: the steps route as patches, with the flow. For replays. */
export interface History<View = unknown> {
  /** The version of `situation`. It is -1 before the setup, and so while the match is waiting. */
  readonly since: number;
  /** Null at -1. */
  readonly situation: Situation<View> | null;
  readonly updates: readonly PackedUpdate[];
  /** The answer was cut short: ask again since the last update's version. */
  readonly more?: true;
}

// The other routes:
// `GET /api/health` → `{ status: "ok" }`
// `DELETE /api/matches/:id`, with the host's token → 204: cancels a match that has not begun
// `GET /api/matches/:id/record` → a `MatchRecord`, once the match is over. With `?since=VERSION`, a page of it, with `more`
// `GET /api/matches/:id/chat` → `{ chat: ChatLine[] }`
// `POST /api/matches/:id/chat` `{ text }`, with a seat's token → 201 `ChatLine`

/** What a client sends on `/api/matches/:id/live`. The first must be `hello`. */
export type ClientMessage =
  /** With no token, a spectator. `since` is the last version seen, or -1 for all; left out, it is the present. */
  | { readonly type: "hello"; readonly token?: string; readonly since?: number }
  | ({ readonly type: "act" } & Submit)
  | { readonly type: "chat"; readonly text: string }
  | { readonly type: "legal" }
  /** Answered by `drafts` or `refused`, under the same key. */
  | { readonly type: "walk"; readonly walk?: Walk; readonly key?: string }
  | { readonly type: "ping" };

/**
 * The answer to `hello`: the situation at `since`, and the updates from there to the present. The client starts afresh
 * from it. `since` is the present instead if the client is too far behind, or ahead. It comes again, unasked, if the
 * rules are reloaded or the database goes back.
 */
export interface Welcome<View = unknown> extends Omit<History<View>, "more">, Prospects {
  readonly type: "welcome";
  readonly seat: Seat | null;
  readonly match: MatchInfo;
  readonly presence: Presence;
  /** The latest lines. */
  readonly chat: readonly ChatLine[];
}

export type ServerMessage<View = unknown> =
  | Welcome<View>
  /** Each version comes once and in order, from 0 as play starts. */
  | ({ readonly type: "update" } & PackedUpdate & Prospects)
  /** The action is in the log. Its update has been sent already. */
  | { readonly type: "accepted"; readonly key?: string; readonly version: number }
  /** After "unavailable", the action may be in the log or not: send it again with the same key. */
  | { readonly type: "refused"; readonly key?: string; readonly error: Failure }
  /** A seat, the status or the rematch has changed. */
  | { readonly type: "match"; readonly match: MatchInfo }
  | { readonly type: "presence"; readonly presence: Presence }
  | { readonly type: "chat"; readonly line: ChatLine }
  | {
      readonly type: "legal";
      readonly version: number;
      readonly legalActions: readonly Action[];
      readonly legalCount: number;
    }
  | ({ readonly type: "drafts"; readonly key?: string } & DraftsAnswer)
  | { readonly type: "pong" }
  /**
   * A message other than `act` and `walk` was refused. With `fatal` the socket closes next, with the code 1008, and connecting
   * again in the same way would not help: no such match, a bad token, a seat that was left. After any other close,
   * connect again.
   */
  | { readonly type: "error"; readonly error: Failure; readonly fatal?: true };
