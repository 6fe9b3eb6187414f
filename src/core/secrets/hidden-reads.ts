// Whether an action's rules look at anything that its seat cannot see. The action is run again on a state that notes
// each read. Unlike trying samples, this finds a trap however rare it is, since looking for the trap is itself a read.
import { compiledOf } from "../define/compile.ts";
import { copy, isObject, type Tree } from "../json/json.ts";
import { type LiveMatch, withState } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Action, Seat } from "../model/match.ts";
import { resolveAction } from "../resolve/action.ts";
import { Run } from "../resolve/run.ts";
import { type Read, visibilityTest } from "./visibility.ts";

export function readsHidden(game: Game, match: LiveMatch, seat: Seat, action: Action): boolean {
  // Finding who is idle reads the other seats' cards. That tells the seat something only if it also reads what the
  // action has changed, so the reads for each seat are kept apart from those of the rules, which are under null.
  const reads = new Map<Seat | null, Map<string, Read>>();
  const affected = new Set<Seat | null>([null]);

  function note(read: Read): void {
    const own = reads.get(run.checking) ?? new Map<string, Read>();
    reads.set(run.checking, own.set(JSON.stringify(read), read));
  }

  /** A copy of a part of the state that notes reads of its first values, wherever the rules move it. */
  function watched(value: unknown, path: readonly string[]): unknown {
    if (!isObject(value)) return value;
    const isList = Array.isArray(value);
    const target = (isList ? [] : {}) as Tree;
    for (const key in value) target[key] = watched(value[key], [...path, key]);
    const written = new Set<string | symbol>();
    const noted = <T>(key: string | symbol, result: T): T => {
      const isMethod = typeof key === "symbol" || (!Object.hasOwn(value, key) && key in value);
      if (written.has(key)) affected.add(run.checking);
      else if (isMethod) return result;
      else if (isList && (key === "length" || !(key in value))) note({ path, of: "keys" });
      else note({ path: [...path, key], of: "value" });
      return result;
    };
    return new Proxy(target, {
      get: (_, key) => noted(key, Reflect.get(target, key)),
      has: (_, key) => noted(key, Reflect.has(target, key)),
      getOwnPropertyDescriptor: (_, key) => noted(key, Reflect.getOwnPropertyDescriptor(target, key)),
      ownKeys() {
        note({ path, of: "keys" });
        return Reflect.ownKeys(target);
      },
      set: (_, key, item) => Reflect.set(target, key, item) && !!written.add(key),
      deleteProperty: (_, key) => Reflect.deleteProperty(target, key) && !!written.add(key),
    });
  }

  const working = withState(match, null);
  const run = new Run(compiledOf(game), working, null);
  working.state = watched(match.state, []);
  resolveAction(run, seat, copy(action));
  const movedOn = working.turn !== match.turn || working.phase !== match.phase;
  const isVisible = visibilityTest(game, match, seat);
  return [...reads].some(([of, own]) => (movedOn || affected.has(of)) && ![...own.values()].every(isVisible));
}
