export type Path = readonly (string | number)[];

/** `before` is undefined for what was added, and `after` for what was removed. */
export interface Change {
  readonly path: Path;
  readonly before: unknown;
  readonly after: unknown;
}

export const isBranch = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export const pathText = (path: Path): string =>
  path.map((part, depth) => (typeof part === "number" ? `[${part}]` : depth ? `.${part}` : part)).join("") || "view";

const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** What one step did to a view. A card that leaves a hand is one change, however many cards move up. */
export function diff(before: unknown, after: unknown, path: Path = []): Change[] {
  if (before === after) return [];
  if (!isBranch(before) || !isBranch(after) || Array.isArray(before) !== Array.isArray(after))
    return [{ path, before, after }];
  if (Array.isArray(before) && Array.isArray(after)) return diffLists(before, after, path);
  const own = (branch: Record<string, unknown>, key: string): unknown =>
    Object.hasOwn(branch, key) ? branch[key] : undefined;
  return Object.keys({ ...before, ...after }).flatMap((key) => diff(own(before, key), own(after, key), [...path, key]));
}

function diffLists(before: readonly unknown[], after: readonly unknown[], path: Path): Change[] {
  let shared = 0;
  if (before.length !== after.length) {
    const most = Math.min(before.length, after.length);
    while (shared < most && same(before.at(-1 - shared), after.at(-1 - shared))) shared++;
  }
  const [from, to] = [before.slice(0, before.length - shared), after.slice(0, after.length - shared)];
  return Array.from({ length: Math.max(from.length, to.length) }, (_, i) => diff(from[i], to[i], [...path, i])).flat();
}
