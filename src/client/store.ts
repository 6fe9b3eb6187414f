/** A value that changes. Each change makes a new object, so `useSyncExternalStore` and its like take it as it is. */
export interface Store<State> {
  get(): State;
  /** Calls `listener` after each change, until the function that it returns is called. */
  subscribe(listener: () => void): () => void;
}

export function makeStore<State>(state: State): Store<State> & { set(change: Partial<State>): void } {
  const listeners = new Set<() => void>();
  return {
    get: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    set(change) {
      state = { ...state, ...change };
      for (const listener of [...listeners]) listener();
    },
  };
}
