// Copies events and inputs, which every action does. Tuned for V8; test/core/tuned.test.ts has a plain twin.
import { copy, type Tree } from "./json.ts";

type Spread = (fields: Tree) => Tree;

// A spread is several times as quick as assigning each field, but only while that place in the source has met at most
// four shapes of object. So there are many such places, and each type of event or action keeps to one.
// biome-ignore format: they are all alike
const SPREADS: readonly Spread[] = [
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
];

let handedOut = 0;

export type Copier = <T extends object>(value: T) => T;

/** A function that makes deep copies of objects that have few shapes, such as the events of one type. */
export function makeCopier(): Copier {
  let spread: Spread | undefined;
  return <T>(value: T): T => {
    // Only those that are used take a place.
    spread ??= SPREADS[handedOut++ % SPREADS.length];
    const fields = value as Tree;
    const made = spread(fields);
    for (const key in fields) {
      const field = fields[key];
      if (typeof field === "object" && field !== null) made[key] = copy(field);
    }
    return made as T;
  };
}
