import type { MatchClient } from "knockon/client";

/** A client that stays the same object while the one behind it is replaced, so that the page need not be rebuilt. */
export function replaceable(first: MatchClient): { client: MatchClient; replace(next: MatchClient): void } {
  let current = first;
  const listeners = new Set<() => void>();
  const notify = (): void => {
    for (const listener of [...listeners]) listener();
  };
  let unsubscribe = current.subscribe(notify);
  const forwarded = Object.entries(first).map(([name, value]) => [
    name,
    typeof value === "function" ? (...args: unknown[]) => Reflect.get(current, name)(...args) : value,
  ]);
  return {
    client: {
      ...(Object.fromEntries(forwarded) as MatchClient),
      subscribe(listener) {
        listeners.add(listener);
        return () => void listeners.delete(listener);
      },
    },
    replace(next) {
      unsubscribe();
      current.close();
      current = next;
      unsubscribe = next.subscribe(notify);
      notify();
    },
  };
}
