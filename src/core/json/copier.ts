// Copies events and inputs, which every action does. Tuned for V8; test/core/tuned.test.ts has a plain twin.
import { copy } from "./json.ts";

export type Copier = <T extends object>(value: T) => T;

/** Gives a shallow copy of `fields` parts of its own. */
function deep<T extends object>(made: T, fields: T): T {
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === "object") made[key] = copy(field);
  }
  return made;
}

// A spread is several times as quick as assigning each field, but only while that place in the source has met at most
// four shapes of object. So there are many such places, and each type of event or action keeps to one.
// biome-ignore format: they are all alike
const COPIERS: readonly Copier[] = [
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
  (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x), (x) => deep({ ...x }, x),
];

let handedOut = 0;

/** A function that makes deep copies of objects that have few shapes, such as the events of one type. */
export const makeCopier = (): Copier => COPIERS[handedOut++ % COPIERS.length];
