// Opens a match that this browser has saved. Under `--watch` its rules may have changed since: an unfinished match
// follows them as far as it stays legal, and a finished one keeps the rules that it ended under.
import { advance, type Game, KnockonError, type MatchRecord, replay, start, type Timeline, unwrap } from "knockon";
import { strict } from "knockon/testing";
import { loadScreen, rulesIn, type Screen } from "../boards/load.ts";
import type { SavedMatch } from "../local/saved.ts";
import { note } from "./mistakes.ts";
import { earlierFiles, firstIndex } from "./server-index.ts";

const ILLEGAL = ["illegal-action", "unknown-action", "not-active", "match-over", "no-undo"];

export interface OpenedMatch extends Screen {
  readonly game: Game;
  readonly saved: SavedMatch;
}

/** Null unless the server is watching this match's game. Throws if a rule does. */
export async function openWatched(saved: SavedMatch): Promise<OpenedMatch | null> {
  const { record } = saved;
  const watched = (await firstIndex())?.watch?.rules;
  if (!watched || !Object.hasOwn(watched, record.game)) return null;
  const rules = watched[record.game];
  const earlier = saved.over && saved.rules ? await earlierFiles({ rules: saved.rules }) : undefined;
  const screen = await loadScreen(record.game, earlier);
  const game = strict(rulesIn(screen, record.game));
  const current = { ...record, version: game.version };
  if (saved.over) {
    checkSameEnd(game, current, saved);
    return { ...screen, game, saved: { ...saved, record: current } };
  }
  const actions = legalActionsOf(game, current);
  const dropped = record.actions.length - actions.length;
  const news = `The new rules refuse an action that was played, so it and all after it were taken back: ${dropped} in all.`;
  if (dropped > 0) note({ news });
  return { ...screen, game, saved: { ...saved, rules, record: { ...current, actions } } };
}

/** The server forgets earlier rules when it stops. Today's will do if they end the match in the same way. */
function checkSameEnd(game: Game, record: MatchRecord, saved: SavedMatch): void {
  const replayed = replay(game, record);
  const outcome = replayed.ok && replayed.value.match.outcome;
  if (outcome && JSON.stringify(outcome) === JSON.stringify(saved.outcome ?? outcome)) return;
  throw new KnockonError(
    "wrong-version",
    "This match ended under earlier rules, which the server does not have. It is kept as it was, and opens under those rules.",
  );
}

/** A record's actions, up to the first that the rules refuse. */
function legalActionsOf(game: Game, record: MatchRecord): MatchRecord["actions"] {
  let timeline: Timeline = unwrap(start(game, record));
  const kept = record.actions.findIndex(({ seat, ...action }) => {
    const result = advance(game, timeline, seat, action);
    if (!result.ok && ILLEGAL.includes(result.error.code)) return true;
    timeline = unwrap(result);
    return false;
  });
  return kept < 0 ? record.actions : record.actions.slice(0, kept);
}
