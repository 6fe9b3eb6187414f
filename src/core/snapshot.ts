import { isObject, type Tree } from "./json.ts";

/**
 * A copy of `value` that shares every unchanged branch with `before`, an earlier snapshot.
 * Throws on meeting a new value that is not JSON; `checkTree` then finds its path.
 */
export function snapshot<T>(value: T, before: unknown): T {
  if (isObject(value)) {
    return (Array.isArray(value) ? snapshotList(value, before) : snapshotFields(value, before)) as T;
  }
  if (!isLeaf(value)) throw new TypeError();
  return value;
}

export function isLeaf(value: unknown): boolean {
  if (typeof value === "number") return value - value === 0;
  return value === null || typeof value === "string" || typeof value === "boolean";
}

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

const NONE: readonly unknown[] = [];

function snapshotList(list: readonly unknown[], before: unknown): unknown {
  const old: readonly unknown[] = Array.isArray(before) ? before : NONE;
  let made = old === NONE || old.length !== list.length ? list.slice() : undefined;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    const was = i < old.length ? old[i] : NONE;
    if (item === was && typeof item !== "object") continue;
    const now = snapshot(item, was);
    if (made === undefined) {
      if (now === was) continue;
      made = old.slice();
    }
    made[i] = now;
  }
  return made ?? old;
}

// Keys are compared in order, since a rule that walks an object would see a change of order.
function snapshotFields(fields: Tree, before: unknown): unknown {
  if (!isObject(before) || Array.isArray(before)) return rebuild(fields, {});
  const keys = Object.keys(before);
  const olds = Object.values(before);
  let made: Tree | undefined;
  let i = 0;
  for (const key in fields) {
    if (key !== keys[i]) return rebuild(fields, before);
    const field = fields[key];
    const was = olds[i++];
    if (field === was && typeof field !== "object") continue;
    const now = field === undefined ? field : snapshot(field, was);
    if (now === was) continue;
    made ??= { ...before };
    made[key] = now;
  }
  if (i !== keys.length || i === 0) return i === keys.length && isPlain(fields) ? before : rebuild(fields, before);
  return made ?? before;
}

function rebuild(fields: Tree, before: Tree): Tree {
  if (!isPlain(fields)) throw new TypeError();
  const made = { ...fields };
  for (const key in made) {
    const field = made[key];
    if (field !== undefined) made[key] = snapshot(field, Object.hasOwn(before, key) ? before[key] : undefined);
  }
  return made;
}
