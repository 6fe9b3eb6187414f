// Checks that a value is a JSON tree, and names the path of the first part that is not.
import { KnockonError } from "../model/result.ts";
import { isObject } from "./json.ts";
import { isLeaf, isPlain, snapshot } from "./snapshot.ts";

export function badState(path: string, fault: string): never {
  throw new KnockonError("bad-state", `${path} ${fault}.`);
}

/** A copy of a JSON value that shares its unchanged branches with `before`. Throws, with the path, on anything else. */
export function checkedCopy<T>(value: T, name: string, before?: unknown): T {
  try {
    return snapshot(value, before);
  } catch (error) {
    checkTree(value, name, true);
    throw error;
  }
}

/** Throws, with the path, unless JSON would keep `value` as it is. */
export const checkJson = (value: unknown, name: string): void => void checkedCopy(value, name);

/** Throws, with the path, unless `value` is a JSON tree. Returns where each of its objects is. */
export function checkTree(
  value: unknown,
  path: string,
  mayShare = false,
  seen = new Map<object, string>(),
): Map<object, string> {
  if (!isObject(value)) {
    const name = typeof value === "number" || value === undefined ? value : `a ${typeof value}`;
    if (!isLeaf(value)) badState(path, `is ${name}, which is not JSON`);
    return seen;
  }
  const twin = seen.get(value);
  if (twin) badState(path, `is the same object as ${twin}; copy it, or refer to it by an id`);
  seen.set(value, path);
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) checkTree(value[i], `${path}[${i}]`, mayShare, seen);
  } else {
    if (!isPlain(value)) badState(path, `is a ${value.constructor?.name}, which is not JSON`);
    // An optional field may be set to undefined: JSON leaves it out, and it reads the same.
    for (const key in value) if (value[key] !== undefined) checkTree(value[key], `${path}.${key}`, mayShare, seen);
  }
  if (mayShare) seen.delete(value);
  return seen;
}
