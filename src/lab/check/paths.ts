// Places in a JSON value: comparing two values, and reading, replacing and printing what is at a path.

import { isObject, type Tree } from "../../core/internal.ts";

export type Path = readonly (string | number)[];

export interface Difference {
  readonly path: Path;
  readonly a: unknown;
  readonly b: unknown;
}

const keysOf = (tree: object): Path => (Array.isArray(tree) ? [...tree.keys()] : Object.keys(tree));

/** The deepest places at which two JSON values differ. */
export function differences(a: unknown, b: unknown, path: Path = [], found: Difference[] = []): Difference[] {
  if (isObject(a) && isObject(b) && Array.isArray(a) === Array.isArray(b)) {
    for (const key of keysOf(a)) if (a[key] !== b[key]) differences(a[key], b[key], [...path, key], found);
    for (const key of keysOf(b)) {
      if (!Object.hasOwn(a, key) && b[key] !== undefined) found.push({ path: [...path, key], a: undefined, b: b[key] });
    }
  } else if (a !== b) found.push({ path, a, b });
  return found;
}

export function valueAt(tree: unknown, path: Path): unknown {
  return path.reduce((value, key) => (isObject(value) ? value[key] : undefined), tree);
}

/** A copy with one value replaced, which shares all the rest. */
export function withValueAt(tree: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const made = (Array.isArray(tree) ? tree.slice() : { ...(tree as Tree) }) as Tree;
  made[key] = withValueAt(made[key], rest, value);
  return made;
}

export function leavesOf(tree: unknown, path: Path = []): { path: Path; value: unknown }[] {
  return isObject(tree) ? keysOf(tree).flatMap((key) => leavesOf(tree[key], [...path, key])) : [{ path, value: tree }];
}

export function showPath(root: string, path: Path): string {
  return root + path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
}

/** A path with its indexes left out, as in `hands[][]`, which is the same for every item of a list. */
export const patternOf = (root: string, path: Path): string => showPath(root, path).replace(/\[\d+\]|\.\d+\b/g, "[]");

/** JSON with its keys in order. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
