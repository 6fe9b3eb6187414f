// Shortens a finding's record by delta debugging: it drops actions and plays the rest again, while the fault still shows.

import { RESIGN, type RecordedAction } from "knockon";
import { isAnytime } from "../../core/internal.ts";
import { offeredTo } from "./candidates.ts";
import type { Fault } from "./finding.ts";
import { HANG, type MatchChecker, type MatchPlan, type Setting } from "./match-checker.ts";
import { player } from "./players.ts";

/** A fault, and a match that shows it. */
export interface Case {
  readonly fault: Fault;
  readonly setting: Setting;
  readonly actions: readonly RecordedAction[];
}

/** How many actions may be replayed for one finding. A count, not a time, so that records are the same on every machine. */
const BUDGET = 20_000;
/** What an attempt takes from the budget besides its actions, and what it takes if a rule has to be timed out. */
const TRY = 20;
const TIMED_OUT = BUDGET / 4;
const LAST_CHECKED = 3;

/** Drops runs of actions, from half of them down to single ones, for as long as the same fault still shows. */
export function shorten(checker: MatchChecker, first: Case, timeoutMs: number): Case {
  const hangs = first.fault.subject === HANG;
  let best = first;
  let budget = BUDGET;
  const attempt = (wanted: readonly RecordedAction[]): boolean => {
    const before = best;
    const { next, left } = follow(checker, wanted);
    const { actions } = checker.play({
      setting: first.setting,
      next,
      thorough: () => left() < LAST_CHECKED,
      found(fault, actions) {
        if (fault.subject === HANG) budget -= TIMED_OUT;
        if (fault.kind !== first.fault.kind || fault.subject !== first.fault.subject) return false;
        if (actions.length < best.actions.length) best = { ...first, fault, actions: [...actions] };
        return true;
      },
      timeoutMs: hangs ? Math.min(timeoutMs, 1000) : timeoutMs,
    });
    budget -= actions.length + TRY;
    return best !== before;
  };

  for (let improved = true; improved && budget > 0; ) {
    improved = false;
    // Pairs are always tried: dropping an action of each seat keeps the rest with their seats.
    for (let size = 2 ** Math.floor(Math.log2(best.actions.length)); size >= 1; size /= 2) {
      for (let at = 0; at < best.actions.length && budget > 0; ) {
        if (attempt(best.actions.toSpliced(at, size))) improved = true;
        else at += size > 2 ? size : 1;
      }
    }
  }
  return best;
}

/** Plays what it can of a list of actions. One goes to another seat if its own may not act, and is skipped if illegal. */
function follow(
  { game }: MatchChecker,
  wanted: readonly RecordedAction[],
): { next: MatchPlan["next"]; left(): number } {
  let at = 0;
  return {
    left: () => wanted.length - at,
    next(match) {
      const offers = Array.from({ length: match.seats }, (_, seat) => offeredTo(game, match, seat));
      while (at < wanted.length) {
        const action = wanted[at++];
        if (action.type === RESIGN.type) return action;
        const seat = match.active.includes(action.seat) || isAnytime(game, action.type) ? action.seat : match.active[0];
        if (offers[seat](action)) return { ...action, seat };
      }
      return undefined;
    },
  };
}

const ENDING_TRIES = 3;

/** Whether random play from the end of a match reaches the limit on actions every time. */
export function cannotEnd(
  checker: MatchChecker,
  { setting, actions }: Omit<Case, "fault">,
  maxActions: number,
  timeoutMs: number,
): boolean {
  return Array.from({ length: ENDING_TRIES }).every((_, attempt) => {
    const onwards = player(checker.game, `${setting.seed} escape ${attempt}`, 0, maxActions);
    const { match } = checker.play({
      setting,
      next: (match, taken) => actions[taken] ?? onwards(match, taken),
      thorough: () => false,
      found: () => false,
      timeoutMs,
    });
    return match?.outcome === null;
  });
}

/** Cuts an endless match back to a point from which it can no longer be ended. */
export function shortenEndless(checker: MatchChecker, found: Case, maxActions: number, timeoutMs: number): Case {
  const isEndless = (length: number): boolean =>
    cannotEnd(checker, { ...found, actions: found.actions.slice(0, length) }, maxActions, timeoutMs);
  // The point is usually early, so it is sought from the start in doubling steps.
  let [lastEndable, firstEndless] = [-1, 0];
  while (firstEndless < found.actions.length && !isEndless(firstEndless))
    [lastEndable, firstEndless] = [firstEndless, Math.min(found.actions.length, 2 * firstEndless + 1)];
  while (firstEndless - lastEndable > 1) {
    const middle = (lastEndable + firstEndless) >> 1;
    if (isEndless(middle)) firstEndless = middle;
    else lastEndable = middle;
  }
  return { ...found, actions: found.actions.slice(0, firstEndless) };
}
