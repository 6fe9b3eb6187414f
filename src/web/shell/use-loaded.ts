import { useEffect, useState } from "react";

/**
 * What `load` gives, or undefined until then. A failure is thrown to the nearest boundary.
 * It loads again when `load` changes, and `signal` aborts once the value is no longer in use.
 */
export function useLoaded<T>(load: (signal: AbortSignal) => Promise<T>): T | undefined {
  const [settled, setSettled] = useState<{ load: unknown; value?: T; error?: unknown }>();
  useEffect(() => {
    const control = new AbortController();
    load(control.signal).then(
      (value) => control.signal.aborted || setSettled({ load, value }),
      (error) => control.signal.aborted || setSettled({ load, error }),
    );
    return () => control.abort();
  }, [load]);
  if (settled?.load !== load) return undefined;
  if ("error" in settled) throw settled.error;
  return settled.value;
}
