import { advance, type Game, type MatchRecord, start, type Timeline, unwrap } from "knockon";
import { firstIndex } from "./server-index.ts";

const ILLEGAL = ["illegal-action", "unknown-action", "not-active", "match-over", "no-undo"];

/** Under `--watch`, a local match's record as far as today's rules allow it. Throws if a rule does. */
export async function legalPart(game: Game, record: MatchRecord): Promise<MatchRecord> {
  if (!(await firstIndex())?.watch) return record;
  let timeline: Timeline = unwrap(start(game, record));
  const kept = record.actions.findIndex(({ seat, ...action }) => {
    const result = advance(game, timeline, seat, action);
    if (!result.ok && ILLEGAL.includes(result.error.code)) return true;
    timeline = unwrap(result);
    return false;
  });
  return { ...record, version: game.version, actions: kept < 0 ? record.actions : record.actions.slice(0, kept) };
}
