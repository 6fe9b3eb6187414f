import type { Action, Id } from "./match.ts";

// The engine's own actions begin with "@", which a game's may not.

/** The type of the action that answers an optional trigger. */
export const MAY = "@may";

/** The `about` of the open choice, while an optional trigger waits for its answer. */
export interface MayAbout {
  readonly trigger: string;
  readonly reactor: Id | null;
  readonly label: string;
}

/** Leaves the match. Any seat that is still in it may take this through `advance`, at any time. */
export const RESIGN: Action<"@resign", null> = { type: "@resign", input: null };

/** Takes back the seat's last action, through `advance`. */
export const UNDO: Action<"@undo", null> = { type: "@undo", input: null };
