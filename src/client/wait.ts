/**
 * Waits for `work`, but for no longer than `ms`, and not past `outer`'s abort. In either of those
 * cases the signal that `work` was given aborts. With no work, it is a sleep that can be cut short.
 */
export function waitAtMost(
  ms: number,
  outer: AbortSignal,
  work?: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  return new Promise((resolve) => {
    const own = new AbortController();
    const finish = (): void => {
      clearTimeout(timer);
      outer.removeEventListener("abort", giveUp);
      resolve();
    };
    const giveUp = (): void => {
      own.abort();
      finish();
    };
    const timer = setTimeout(giveUp, ms);
    outer.addEventListener("abort", giveUp);
    work?.(own.signal).then(finish, finish);
  });
}
