import { afterReads } from "../loop.ts";
import type { Queries } from "./schema.ts";

export type Write = <T>(work: (trx: Queries) => Promise<T>) => Promise<T>;

interface Waiting {
  readonly work: (trx: Queries) => Promise<unknown>;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** Lets the writes of requests that arrive together share one transaction, and so one disk sync. */
export function shared(write: Write): Write {
  const waiting: Waiting[] = [];
  return <T>(work: (trx: Queries) => Promise<T>) =>
    new Promise<T>((resolve, reject) => {
      if (waiting.length === 0) void afterReads().then(() => writeAll(write, waiting.splice(0)));
      waiting.push({ work, resolve: resolve as Waiting["resolve"], reject });
    });
}

async function writeAll(write: Write, batch: readonly Waiting[]): Promise<void> {
  let running: Waiting | undefined;
  try {
    const results = await write(async (trx) => {
      const done: unknown[] = [];
      for (running of batch) done.push(await running.work(trx));
      running = undefined;
      return done;
    });
    for (const [place, { resolve }] of batch.entries()) resolve(results[place]);
  } catch (error) {
    // A write that throws has rolled the others back, and they can be made again. A failed commit may have gone through.
    for (const { reject } of running ? [running] : batch) reject(error);
    const others = batch.filter((other) => other !== running);
    if (running && others.length > 0) await writeAll(write, others);
  }
}
