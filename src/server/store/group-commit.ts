// Group commit: writes that arrive close together share one transaction, and so one disk sync.
import type { Queries } from "./schema.ts";

/** The least time between transactions. A disk sync costs as much as several actions, so it pays to gather them. */
const GATHER_MS = 5;

export type Write = <T>(work: (trx: Queries) => Promise<T>) => Promise<T>;

/** Writes a batch, and gives a result for each item. It calls `blame` before a statement that is one item's alone. */
type WriteBatch<Item, Result> = (trx: Queries, items: Item[], blame: (item?: Item) => void) => Promise<Result[]>;

/**
 * Makes a function that adds an item to the next batch. Batches run one at a time. `senderOf` tells whether a lone
 * item comes from whoever sent the last one: that sender is then alone on the node, so its item is written at once.
 */
export function groupCommit<Item, Result>(
  write: Write,
  writeBatch: WriteBatch<Item, Result>,
  senderOf: (item: Item) => string = () => "",
): (item: Item) => Promise<Result> {
  let waiting: { item: Item; resolve(result: Result): void; reject(error: unknown): void }[] = [];
  let busy = false;
  let last: { at: number; only: string | null } = { at: 0, only: null };

  function plan(): void {
    busy = true;
    const alone = waiting.length === 1 && senderOf(waiting[0].item) === last.only;
    const wait = alone ? 0 : last.at + GATHER_MS - performance.now();
    if (wait > 0) setTimeout(flush, Math.ceil(wait));
    else setImmediate(flush);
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
    if (waiting.length > 0) plan();
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!busy) plan();
    });
}

/** Group commit for writes of any kind, which run one after another in the shared transaction. */
export function shared(write: Write): Write {
  return groupCommit<(trx: Queries) => Promise<unknown>, unknown>(write, async (trx, works, blame) => {
    const results: unknown[] = [];
    for (const work of works) {
      blame(work);
      results.push(await work(trx));
    }
    blame();
    return results;
  }) as Write;
}
