// Copies events, which every `emit` that a trigger hears must do. Tuned for V8; it must give what `copy` gives.
import { copy, type Tree } from "./json.ts";

type Spread = (fields: Tree) => Tree;

// A spread is several times as quick as assigning each field, but only while that place in the source has met at most
// four shapes of object. So there are many such places, and each type of event keeps to one.
// biome-ignore format: they are all alike
const SPREADS: readonly Spread[] = [
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
  (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }), (x) => ({ ...x }),
];

let handedOut = 0;

/** A function that makes deep copies of the events of one type. */
export function eventCopier(): <T extends object>(event: T) => T {
  const spread = SPREADS[handedOut++ % SPREADS.length];
  return <T>(event: T): T => {
    const fields = event as Tree;
    const made = spread(fields);
    for (const key in fields) {
      const field = fields[key];
      if (typeof field === "object" && field !== null) made[key] = copy(field);
    }
    return made as T;
  };
}
