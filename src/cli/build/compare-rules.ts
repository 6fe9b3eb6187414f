// Looks for a difference between two sets of rules by playing the same seeded random matches under both. The two take
// turns to choose the action, so one that either has gained or lost is found. Finding none proves nothing.

import { type Action, advance, createRandom, type Game, type Result, simulate, start, type Timeline } from "knockon";
import { RULE_MS, withTimeLimit } from "../../node/time-limit.ts";
import { checksumOf } from "../../server/match/checksum.ts";

const MATCHES = 200;
const ACTIONS_PER_MATCH = 400;
const ACTIONS_IN_ALL = 10_000;

/** How long the search goes on, for a game whose actions are slow. */
const SEARCH_MS = 10_000;

const RULE_FAILURES: readonly unknown[] = ["rule-error", "misuse", "stuck"];

/** Where the rules first differ, in words, or null if no difference was found. */
export function findDifference(before: Game, after: Game): string | null {
  const { min, max } = before.seats;
  if (after.seats.min > min || after.seats.max < max)
    return `it took ${min} to ${max} seats, and takes ${after.seats.min} to ${after.seats.max}`;
  if (before.undo !== after.undo) return "its setting for undo differs";
  const games = [before, after];
  const until = performance.now() + SEARCH_MS;
  for (let match = 0, played = 0; match < MATCHES && played < ACTIONS_IN_ALL; match++) {
    const seats = min + (match % (max - min + 1));
    const seed = `build ${match}`;
    const random = createRandom(seed);
    let results = limited(() => games.map((game): Result<Timeline> => start(game, { seats, seed })));
    let last = "the setup";
    for (let count = 1; performance.now() < until; count++, played++) {
      const [old, fresh] = results.map((result) => (result.ok ? checksumOf(result.value.match) : result.error.code));
      // A rule that threw has put nothing in any log, so mending it needs no new version.
      if (RULE_FAILURES.includes(old)) break;
      if (old !== fresh) return `with ${seats} seats and the seed "${seed}", ${last} comes out differently`;
      const timelines = results.flatMap((result) => (result.ok ? [result.value] : []));
      if (timelines.length === 0 || timelines[0].match.outcome || count > ACTIONS_PER_MATCH) break;
      const chooser = random.int(2);
      const seat = random.pick(timelines[0].match.active);
      let action: Action;
      try {
        action = limited(() => simulate(games[chooser], timelines[chooser].match).randomAction(random, seat));
        results = limited(() => games.map((game, side) => advance(game, timelines[side], seat, action)));
      } catch {
        // A rule that fails or loops is for `knockon check` to find. The next match may get further.
        break;
      }
      last = `action ${count} (${action.type} ${JSON.stringify(action.input)?.slice(0, 60)})`;
    }
  }
  return null;
}

const limited = <T>(work: () => T): T => withTimeLimit(2 * RULE_MS, work);
