// Makes states that differ from a given one only in what a viewer cannot see.

import type { Game, Random, Seat } from "knockon";
import { copy, equal } from "../../core/internal.ts";
import { differences, leavesOf, type Path, patternOf, showPath, withValueAt } from "./paths.ts";

const MAX_REDEALS = 80;

/** Whether a viewer cannot tell two states apart. A made-up state may well make `view` throw. */
export function sameView(game: Game, a: unknown, b: unknown, viewer: Seat | null): boolean {
  try {
    return equal(game.view?.(a, viewer), game.view?.(b, viewer));
  } catch {
    return false;
  }
}

/** The values that setups put at each place that depends on the seed. Such places hold the secrets of a deal. */
export function dealtValues([first, ...others]: readonly unknown[]): Map<string, unknown[]> {
  const dealt = new Map<string, unknown[]>();
  for (const { path, a, b } of others.flatMap((other) => differences(first, other))) {
    if (a === undefined || b === undefined) continue;
    const pattern = patternOf("", path);
    if (!dealt.get(pattern)?.push(a, b)) dealt.set(pattern, [a, b]);
  }
  return dealt;
}

/** A state that a viewer cannot tell from this one, made by the game's `sample`. */
export function resampleWithSample(game: Game, state: unknown, viewer: Seat | null, random: Random): unknown {
  try {
    const other = copy(game.sample?.(copy(game.view?.(state, viewer)), viewer, random));
    return sameView(game, state, other, viewer) ? other : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The same for a game without `sample`: it deals again, a list or a card at a time, whatever the
 * view does not show. It leaves alone all that was not dealt, which may be hidden but is no secret.
 */
export function resampleFromSetups(
  game: Game,
  state: unknown,
  viewer: Seat | null,
  random: Random,
  dealt: ReadonlyMap<string, readonly unknown[]>,
): unknown {
  const groups = new Map<string, { path: Path; value: unknown }[]>();
  for (const { path } of leavesOf(state)) {
    const values = dealt.get(patternOf("", path));
    if (!values) continue;
    // A short list may be one value for each seat, of which the viewer sees its own.
    const key = showPath("", path.length > 2 ? path.slice(0, -1) : path);
    const change = { path, value: random.pick(values) };
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  let other = state;
  for (const changes of random.shuffle([...groups.values()]).slice(0, MAX_REDEALS)) {
    const tried = changes.reduce((made, { path, value }) => withValueAt(made, path, value), other);
    if (sameView(game, state, tried, viewer)) other = tried;
  }
  return other === state ? undefined : copy(other);
}
