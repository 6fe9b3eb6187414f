import type { Game } from "knockon";
import { badState, checkTree } from "../core/internal.ts";

/**
 * The same game, with its state checked after every step. It refuses, with the code "bad-state"
 * and a path, anything that would make a simulation or a restored match differ from `act`.
 */
export function strict<G extends Game>(game: G): G {
  // Each action works on its own copy of the state, so an object that turns up in two is from outside.
  const owners = new WeakMap<object, unknown>();
  const inspect = (state: unknown): void => {
    for (const [object, path] of checkTree(state, "state")) {
      if (Object.isFrozen(object) || (owners.get(object) ?? state) !== state) {
        badState(path, "is a constant from outside the match; put a copy of it into the state");
      }
      owners.set(object, state);
    }
  };
  return { ...game, inspect };
}
