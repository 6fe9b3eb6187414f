// Under `--watch`, finds where in the author's files an error of the page's came from, and tells the watch notice.
import type { Result } from "knockon";
import type { MatchClient } from "knockon/client";
import { askWatcher } from "./server-index.ts";

export interface PageNote {
  readonly mistake?: string;
  readonly news?: string;
}

const listeners = new Set<(note: PageNote) => void>();

export function onNote(listener: (note: PageNote) => void, signal: AbortSignal): void {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/** Shows a note, if the server is watching. */
export function note(given: PageNote): void {
  for (const listener of listeners) listener(given);
}

/** The stacks of an error and of what it wraps, the innermost first. */
function stacksOf(error: unknown, depth = 0): string {
  const { stack = "", cause } = Object(error);
  return `${cause && depth < 5 ? stacksOf(cause, depth + 1) : ""}\n${stack}`;
}

export const messageOf = (error: unknown): string => String(Object(error).message ?? error);

/** An error's message, led by its file and line. Null if it has none, or the server is not watching. Workers may ask too. */
export async function locate(error: unknown): Promise<string | null> {
  const frames = stacksOf(error).match(/\/screens\/[\w-]+\.js:\d+:\d+/g) ?? [];
  const message = messageOf(error);
  const query = { frames: frames.slice(0, 10).join(" "), message: message.slice(0, 300) };
  const { place } = await askWatcher<{ place: string | null }>("place", query);
  return place ? `${place}: ${message}` : null;
}

/** Shows an error that the page has dealt with, if it came from the author's code. */
export function reportMistake(error: unknown): void {
  void locate(error).then((mistake) => mistake && note({ mistake }));
}

/** A local client whose rules' errors are reported, whether a person, a bot or a timer met them. */
export function reportingMistakes(client: MatchClient): MatchClient {
  let known = client.get().error;
  client.subscribe(() => {
    const { error } = client.get();
    if (error && error !== known) reportMistake(error);
    known = error;
  });
  const reporting = (["submit", "submitAt", "undo", "resign", "walk"] as const).map((name) => [
    name,
    async (...args: unknown[]) => {
      const result: Result<unknown> = await Reflect.apply(client[name] as () => unknown, client, args);
      if (!result.ok && result.error.cause !== undefined) reportMistake(result.error);
      return result;
    },
  ]);
  return { ...client, ...Object.fromEntries(reporting) };
}
