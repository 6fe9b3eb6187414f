import { useEffect, useState } from "react";

/** What `load` gave last. It runs again every `ms` while the page is in sight; undefined keeps the old value. */
export function usePolled<T>(load: () => Promise<T | undefined>, ms: number): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let live = true;
    async function poll(first = false): Promise<void> {
      const next = first || !document.hidden ? await load() : undefined;
      if (!live) return;
      if (next !== undefined) setValue(next);
      timer = setTimeout(poll, ms);
    }
    void poll(true);
    return () => {
      live = false;
      clearTimeout(timer);
    };
  }, [load, ms]);
  return value;
}
