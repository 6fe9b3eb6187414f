// Whether a seat can see one place in the state. A view may rename and reshape anything, so the place is changed to a
// marker and the view is made again. When in doubt the answer is no, which at worst refuses a harmless undo.
import { equal, isObject, type Tree } from "../json/json.ts";
import type { Game } from "../model/game.ts";
import type { Match, Seat } from "../model/match.ts";
import { createRandom } from "../random/random.ts";
import { viewOf } from "./view.ts";

/** A look at the value at a path, or at which keys an object has there, or how long a list is. */
export interface Read {
  readonly path: readonly string[];
  readonly of: "value" | "keys";
}

const TEXT_MARKER = "\u0000marker";
const NUMBER_MARKER = 7919.0625;
const FAILED = Symbol();
const SEEDS = ["a", "b", "c", "d"];

function valueAt(tree: unknown, path: readonly string[]): unknown {
  return path.reduce((part, key) => (isObject(part) ? part[key] : undefined), tree);
}

function withValue(tree: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const changed = { [key]: withValue((tree as Tree)[key], rest, value) };
  return Array.isArray(tree) ? Object.assign(tree.slice(), changed) : { ...(tree as Tree), ...changed };
}

/** Whether `after` has the marker in a place where `before` has the value. */
function showsInPlace(before: unknown, after: unknown, value: unknown, marker: unknown): boolean {
  if (after === marker) return before === value;
  if (before === after || !isObject(before) || !isObject(after)) return false;
  return Object.keys(after).some((key) => showsInPlace(before[key], after[key], value, marker));
}

export function visibilityTest(game: Game, { state }: Match, seat: Seat): (read: Read) => boolean {
  const view = viewOf(game, state, seat);
  // The author's functions may well throw on a state with a marker in it.
  const attempt = (work: () => unknown): unknown => {
    try {
      return work();
    } catch {
      return FAILED;
    }
  };
  const viewWith = (path: readonly string[], value: unknown): unknown =>
    attempt(() => viewOf(game, withValue(state, path, value), seat));
  const samplesHave = (from: unknown, path: readonly string[], value: unknown): boolean =>
    SEEDS.every((seed) => attempt(() => valueAt(game.sample?.(from, seat, createRandom(seed)), path)) === value);

  return ({ path, of }) => {
    const value = valueAt(state, path);
    if (of === "keys") {
      const grown = Array.isArray(value) ? [...value, TEXT_MARKER] : { ...(value as Tree), [TEXT_MARKER]: TEXT_MARKER };
      const shrunk = Array.isArray(value) && value.length > 0 ? [value.slice(0, -1)] : [];
      return [grown, ...shrunk].every((other) => !equal(view, viewWith(path, other)));
    }
    if (isObject(value)) return !equal(view, viewWith(path, null));
    const marker = typeof value === "number" ? NUMBER_MARKER : TEXT_MARKER;
    const marked = viewWith(path, marker);
    if (showsInPlace(view, marked, value, marker)) return true;
    // The view may show the value in another form. Then `sample` can work it out, whatever it is.
    if (!samplesHave(view, path, value)) return false;
    if (marked === FAILED) return true;
    const other = typeof value === "number" ? value + 1 : typeof value === "boolean" ? !value : marker;
    return samplesHave(viewWith(path, other), path, other);
  };
}
