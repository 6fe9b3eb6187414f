import { placeOf } from "../../node/place.ts";

/** The true clock, which a trap does not hear. */
export const now = performance.now.bind(performance);

const SOURCES: readonly (readonly [string, object, string])[] = [
  ["Math.random", Math, "random"],
  ["Date.now", Date, "now"],
  ["performance.now", performance, "now"],
  ["process.hrtime", process, "hrtime"],
  ["process.hrtime", process.hrtime, "bigint"],
  ["crypto.randomUUID", crypto, "randomUUID"],
  ["crypto.getRandomValues", crypto, "getRandomValues"],
  ["new Date", globalThis, "Date"],
];

/**
 * Runs synchronous work while listening to the usual sources of randomness and time. They still
 * work, and are put back afterwards. Any other hidden input shows when an action is played twice.
 */
export function withTraps<T>(hear: (source: string, place: string) => void, work: () => T): T {
  const heard = new Set<string>();
  const tell = (source: string): void => {
    if (heard.has(source)) return;
    const error = new Error();
    // A test runner stamps each line that a rule logs.
    if (error.stack?.includes("node:internal/console")) return;
    heard.add(source);
    hear(source, placeOf(error));
  };
  const restores = SOURCES.map(([source, owner, key]) => {
    const own = Object.getOwnPropertyDescriptor(owner, key);
    const value = new Proxy(Reflect.get(owner, key) as () => unknown, {
      apply(target, self, args) {
        tell(source);
        return Reflect.apply(target, self, args);
      },
      construct(target, args, made) {
        if (args.length === 0) tell(source);
        return Reflect.construct(target, args, made);
      },
    });
    Object.defineProperty(owner, key, { value, configurable: true, writable: true });
    return () => (own ? Object.defineProperty(owner, key, own) : Reflect.deleteProperty(owner, key));
  });
  try {
    return work();
  } finally {
    for (const restore of restores) restore();
  }
}
