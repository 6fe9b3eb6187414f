// Detects rules that read the clock or an unseeded generator, by wrapping those globals while the rules run.
import { placeOf } from "../../node/place.ts";

/** The real clock, bound before `reportingHiddenInputs` wraps it, so that our own calls are not reported. */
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
 * Runs synchronous work, and reports its calls to the usual sources of randomness and time. They
 * still work, and are restored afterwards. Any other hidden input shows when an action is played twice.
 */
export function reportingHiddenInputs<T>(report: (source: string, place: string) => void, work: () => T): T {
  const reported = new Set<string>();
  const tell = (source: string): void => {
    if (reported.has(source)) return;
    const error = new Error();
    // A test runner reads the clock to timestamp each line that a rule logs.
    if (error.stack?.includes("node:internal/console")) return;
    reported.add(source);
    report(source, placeOf(error));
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
