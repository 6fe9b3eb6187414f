// What `knockon serve --watch` may ask of its own server. It tells the secrets of live matches, so it is no part of the
// public API, and no route of the server's uses it.
import type { Game, MatchRecord } from "knockon";
import type { ServerControls } from "./options.ts";

export interface AuthorsAccess {
  /** Rejects if there is no such match. */
  record(id: string): Promise<MatchRecord>;
  /** The rules that a finished match ended under, if a reload has replaced them since. */
  replacedRules(id: string): Game | undefined;
  /** Hears what was thrown while a bot thought. */
  onBotError(listener: (detail: string) => void): void;
}

/** By `app.knockon`. */
export const authorsAccess = new WeakMap<ServerControls, AuthorsAccess>();
