// The pair guard's memory: which trigger has fired, for which reactor and source, under which guard. It is a set of
// keys. But making a key costs more than the rest of a firing, so a short cascade keeps a list of its firings instead.
// test/core/tuned.test.ts compares it with a simple version.
import type { Firing } from "../model/engine-state.ts";
import type { Id } from "../model/match.ts";

const MOST_LISTED = 24;

interface Listed {
  readonly firing: Firing;
  readonly source: Id;
  readonly count: number;
  readonly before: Listed | null;
}

export type Fired = Listed | Set<string> | null;

/** Paused cascades store these keys. */
const keyOf = ({ guard, trigger, place, reactor }: Firing, source: Id): string =>
  `${guard} ${trigger} ${place} ${reactor}\n${source}`;

export function hasFired(fired: Fired, firing: Firing, source: Id): boolean {
  if (fired instanceof Set) return fired.has(keyOf(firing, source));
  for (let entry = fired; entry !== null; entry = entry.before) {
    const { guard, trigger, place, reactor } = entry.firing;
    if (guard !== firing.guard || trigger !== firing.trigger || place !== firing.place) continue;
    if (`${reactor}` === `${firing.reactor}` && `${entry.source}` === `${source}`) return true;
  }
  return false;
}

/** Adds a firing. Only the result may be used afterwards. */
export function withFiring(fired: Fired, firing: Firing, source: Id): Fired {
  if (fired instanceof Set) return fired.add(keyOf(firing, source));
  const listed = { firing, source, count: fired === null ? 1 : fired.count + 1, before: fired };
  return listed.count > MOST_LISTED ? new Set(keysOf(listed)) : listed;
}

export function keysOf(fired: Fired): string[] {
  if (fired instanceof Set) return [...fired];
  return fired === null ? [] : [...keysOf(fired.before), keyOf(fired.firing, fired.source)];
}
