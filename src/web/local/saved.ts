import type { MatchRecord } from "knockon";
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
}

/** The matches that were played in this browser. */
export const localMatches = storedCollection<SavedMatch>("local", 30);

export const localPath = ({ id, record }: Pick<SavedMatch, "id" | "record">): string =>
  `/local/${encodeURIComponent(record.game)}/${id}`;
