import { statSync } from "node:fs";

const LOOK_EVERY_MS = 150;

/** Differs whenever a file has been written. */
export function stampOf(path: string): string {
  try {
    const { mtimeMs, ctimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${ctimeMs} ${size} ${ino}`;
  } catch {
    return "gone";
  }
}

/**
 * Calls `changed` when any of `paths` has changed and then stood still, never twice at once, until
 * the function that it returns is called. An author's files are few, and looking at them works
 * where file events do not: in containers' mounts, and with editors that save by renaming.
 */
export function watchFiles(paths: ReadonlySet<string>, changed: () => Promise<void>): () => Promise<void> {
  const look = (): Map<string, string> => new Map([...paths].map((path) => [path, stampOf(path)]));
  let last = new Map<string, string>();
  let due = false;
  let busy: Promise<void> | null = null;
  const timer = setInterval(() => {
    if (busy) return;
    const now = look();
    // A path that is new here counts too, since it may have changed after it was read.
    const moving = [...now].some(([path, stamp]) => last.get(path) !== stamp);
    last = now;
    if (due && !moving) {
      busy = changed().finally(() => {
        busy = null;
      });
    }
    due = moving;
  }, LOOK_EVERY_MS).unref();
  return async () => {
    clearInterval(timer);
    await busy;
  };
}
