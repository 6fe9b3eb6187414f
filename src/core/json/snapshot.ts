// Tuned for V8, since it walks the whole state after every recorded step. test/core/snapshot.test.ts compares it with a simple version.
import { copyFields, isObject, type Tree } from "./json.ts";

/**
 * A copy of `value` that shares every unchanged branch with `before`, an earlier snapshot.
 * Throws on meeting a new value that is not JSON; `checkTree` then finds its path.
 */
export function snapshot<T>(value: T, before: unknown): T {
  if (!isObject(value)) {
    if (!isLeaf(value)) throw new TypeError();
    // JSON writes -0 as 0.
    return (value === 0 ? 0 : value) as T;
  }
  if (Array.isArray(value)) return snapshotList(value, Array.isArray(before) ? before : NONE) as T;
  return (isObject(before) && !Array.isArray(before) ? snapshotFields(value, before) : rebuild(value, null)) as T;
}

export function isLeaf(value: unknown): boolean {
  if (typeof value === "number") return value - value === 0;
  return value === null || typeof value === "string" || typeof value === "boolean";
}

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

// Numbers get a comparison of their own, which compiles to one instruction and not to a call.
function isSameLeaf(a: unknown, b: unknown): boolean {
  if (typeof a === "number") return typeof b === "number" && a === b;
  return typeof a !== "object" && a === b;
}

const NONE: readonly unknown[] = [];

function snapshotList(list: readonly unknown[], old: readonly unknown[]): readonly unknown[] {
  // Numbers are scanned apart, for the reason that `copyList` gives. A loop would check the list's kind again for each
  // item, and `every` would pass over holes.
  if (typeof list.at(0) === "number" && list.findIndex(needsCare) < 0)
    return isSameNumbers(list, old) ? old : list.slice();
  let made = old === NONE || old.length !== list.length ? list.slice() : undefined;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    const was = i < old.length ? old[i] : NONE;
    if (isSameLeaf(item, was)) {
      if (made !== undefined && item === 0) made[i] = 0;
      continue;
    }
    const now = snapshot(item, was);
    if (made === undefined) {
      if (now === was) continue;
      made = old.slice();
    }
    made[i] = now;
  }
  return made ?? old;
}

const needsCare = (item: unknown): boolean => !Number.isFinite(item) || Object.is(item, -0);

function isSameNumbers(list: readonly unknown[], old: readonly unknown[]): boolean {
  return list.length === old.length && list.every((item, i) => item === old[i]);
}

// Keys are compared in order, since a rule that walks an object would see a change of order.
function snapshotFields(fields: Tree, before: Tree): Tree {
  const keys = Object.keys(before);
  let made: Tree | undefined;
  let i = 0;
  for (const key in fields) {
    if (i === keys.length || key !== keys[i++]) return rebuild(fields, before);
    const field = fields[key];
    const was = before[key];
    if (isSameLeaf(field, was)) continue;
    const now = field === undefined ? field : snapshot(field, was);
    if (now === was) continue;
    made ??= copyFields(before, false);
    made[key] = now;
  }
  // A Map or a Date has no keys, and must not pass for an empty object.
  return i === keys.length && (i > 0 || isPlain(fields)) ? (made ?? before) : rebuild(fields, before);
}

function rebuild(fields: Tree, before: Tree | null): Tree {
  if (!isPlain(fields)) throw new TypeError();
  const made = copyFields(fields, false);
  for (const key in fields) {
    const field = fields[key];
    if (field === undefined || (isLeaf(field) && field !== 0)) continue;
    made[key] = snapshot(field, before && Object.hasOwn(before, key) && before[key]);
  }
  return made;
}
