import type { MatchRecord, Outcome } from "knockon";
import { storedCollection } from "../storage.ts";

export interface SavedSeat {
  readonly name: string;
  readonly bot?: string;
  readonly timeMs?: number;
}

export interface SavedMatch {
  readonly id: string;
  readonly at: number;
  readonly title: string;
  readonly seats: readonly SavedSeat[];
  readonly record: MatchRecord;
  readonly over: boolean;
  readonly outcome?: Outcome | null | undefined;
  /** Under `--watch`, the name of the rules that its last action was taken under. */
  readonly rules?: string;
}

/** The matches that were played in this browser. */
export const localMatches = storedCollection<SavedMatch>("local", 30);

export const localPath = ({ id, record }: Pick<SavedMatch, "id" | "record">): string =>
  `/local/${encodeURIComponent(record.game)}/${id}`;
