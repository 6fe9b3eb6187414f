// JSON values in localStorage, with a fallback to memory and notice of changes from this tab or another.
const PREFIX = "knockon:";

// Storage may be switched off or full. What could not be stored still lasts until the page is closed.
const unsaved = new Map<string, unknown>();

export function readStored<T>(key: string): T | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether anything is held only in memory, and so would be lost on a reload. */
export const hasUnsaved = (): boolean => [...unsaved.values()].some((value) => value !== undefined);

/** `undefined` removes the entry. */
export function writeStored(key: string, value: unknown): void {
  try {
    unsaved.delete(key);
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
  notify();
}

const listeners = new Set<() => void>();

function notify(): void {
  for (const listener of [...listeners]) listener();
}

addEventListener("storage", notify);

/** Calls `listener` whenever anything is stored, by this tab or another, until the function that it returns is called. */
export function watchStored(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

export interface StoredCollection<Item> {
  get(id: string): Item | undefined;
  /** Newest first. */
  all(): Item[];
  put(item: Omit<Item, "at">): void;
  remove(id: string): void;
}

/** The newest `limit` items of a kind. Each has a key of its own, so that two tabs never overwrite each other's. */
export function storedCollection<Item extends { id: string; at: number }>(
  kind: string,
  limit: number,
): StoredCollection<Item> {
  const get = (id: string): Item | undefined => {
    const item = readStored<Item>(`${kind}:${id}`);
    return item?.id === id ? item : undefined;
  };
  const all = (): Item[] =>
    [...new Set([...storedKeys(), ...unsaved.keys()])]
      .flatMap((key) => (key.startsWith(`${kind}:`) && get(key.slice(kind.length + 1))) || [])
      .sort((a, b) => b.at - a.at);
  const remove = (id: string): void => writeStored(`${kind}:${id}`, undefined);
  function put(item: Omit<Item, "at">): void {
    if (!get(item.id)) for (const { id } of all().slice(limit - 1)) remove(id);
    writeStored(`${kind}:${item.id}`, { ...item, at: Date.now() });
  }
  return { get, all, put, remove };
}
