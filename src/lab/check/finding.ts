// What `check` reports, and the environment that each single check is given.
import type { Failure, Game, MatchRecord, Random, Seat } from "knockon";
import { placeOf } from "../../node/place.ts";
import type { Deck } from "./duplicates.ts";

/** The most serious come first. */
export const FINDING_KINDS = [
  "hidden-input",
  "bad-state",
  "rule-error",
  "stuck",
  "endless",
  "halt",
  "refused-action",
  "bad-shortcut",
  "leak",
  "bad-sample",
  "invariant",
  "unused-rule",
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

export interface Fault {
  readonly kind: FindingKind;
  /** The rule or the place concerned. There is one finding for each kind and subject. */
  readonly subject: string;
  readonly message: string;
}

export interface Finding extends Fault {
  /** The fault shows at this record's last action, or in the position after it. */
  readonly record: MatchRecord;
}

/** What every check of one position or action is given. */
export interface CheckEnv {
  readonly game: Game;
  /** Seeded by the position, so that a shortened record is examined as the long one was. */
  readonly random: Random;
  /** Event types, rules and view fields that tell secrets on purpose. */
  readonly reveals: readonly string[];
  /** Throws or returns false for a state that the rules could not have made. */
  readonly invariant: ((state: unknown) => unknown) | undefined;
  /** A state that this viewer cannot tell from the given one, or undefined if none was found. */
  resample(state: unknown, viewer: Seat | null): unknown;
  /** The cards that setups deal, or null if they seem to deal none. */
  deck(): Deck | null;
  report(kind: FindingKind, subject: string, message: string): void;
}

export const nameOf = (viewer: Seat | null): string => (viewer === null ? "a spectator" : `seat ${viewer}`);

/** What the engine refused or threw, as a fault. */
export function faultOf({ code, message, cause }: Failure): Fault {
  const rule = /^(?:In|The) (.+?)(?:: | threw)/.exec(message)?.[1];
  if (code === "stuck") return { kind: "stuck", subject: /phase ".*?"/.exec(message)?.[0] ?? "match", message };
  if (code === "bad-state") {
    const path = /\b(?:state|event|view|sample|input|about)\b\S*(?= is )/.exec(message)?.[0] ?? "state";
    return { kind: "bad-state", subject: path.replace(/\[\d+\]/g, "[]"), message };
  }
  return { kind: "rule-error", subject: rule ?? code, message: placeOf(cause) + message };
}
