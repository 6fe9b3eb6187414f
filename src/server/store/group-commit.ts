// Group commit: writes that arrive close together share one transaction, and so one disk sync.
import type { Queries } from "./schema.ts";

/** The least time between transactions. A disk sync costs as much as several actions, so it pays to gather them. */
const GATHER_MS = 5;

export type Write = <T>(work: (trx: Queries) => Promise<T>) => Promise<T>;

/** Writes a batch, and gives a result for each item. It calls `blame` before a statement that is one item's alone. */
type WriteBatch<Item, Result> = (trx: Queries, items: Item[], blame: (item?: Item) => void) => Promise<Result[]>;

export interface Batches<Item, Result> {
  /** Adds an item to the next batch. */
  add(item: Item): Promise<Result>;
  /** Resolves just before the batch that a sender's item would join is written. Null if that needs no wait. */
  gathered(sender: string): Promise<void> | null;
}

/**
 * Batches run one at a time. `senderOf` tells whether a lone
 * item comes from whoever sent the last one: that sender is then alone on the node, so its item is written at once.
 */
export function groupCommit<Item, Result>(
  write: Write,
  writeBatch: WriteBatch<Item, Result>,
  senderOf: (item: Item) => string,
): Batches<Item, Result> {
  let waiting: { item: Item; resolve(result: Result): void; reject(error: unknown): void }[] = [];
  let busy = false;
  let last: { at: number; only: string | null } = { at: 0, only: null };

  let gathering: Promise<void> | null = null;

  function gathered(sender: string | null): Promise<void> | null {
    if (gathering) return gathering;
    const wait = sender !== null && sender === last.only ? 0 : last.at + GATHER_MS - performance.now();
    if (wait <= 0) return null;
    gathering = new Promise((resolve) =>
      setTimeout(() => {
        gathering = null;
        // A timer may fire a little early, and those who have waited for it must not wait again.
        last = { at: 0, only: null };
        resolve();
      }, Math.ceil(wait)),
    );
    return gathering;
  }

  async function plan(): Promise<void> {
    busy = true;
    await gathered(waiting.length === 1 ? senderOf(waiting[0].item) : null);
    setImmediate(flush);
  }

  async function flush(): Promise<void> {
    const batch = waiting.splice(0);
    const items = batch.map(({ item }) => item);
    let blamed: Item | undefined;
    try {
      const results = await write((trx) =>
        writeBatch(trx, items, (item) => {
          blamed = item;
        }),
      );
      for (const [place, { resolve }] of batch.entries()) resolve(results[place]);
    } catch (error) {
      // One item's failure has rolled the others back, so they go again. A failed commit may have gone through.
      const others = blamed ? batch.filter(({ item }) => item !== blamed) : [];
      for (const entry of batch) if (!others.includes(entry)) entry.reject(error);
      waiting = [...others, ...waiting];
    }
    last = { at: performance.now(), only: items.length === 1 ? senderOf(items[0]) : null };
    busy = false;
    if (waiting.length > 0) void plan();
  }

  const add = (item: Item): Promise<Result> =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!busy) void plan();
    });
  return { add, gathered };
}
