export type Tree = Record<string, unknown>;

export function isObject(value: unknown): value is Tree {
  return typeof value === "object" && value !== null;
}

/** A deep copy of a JSON value. */
export function copy<T>(value: T): T {
  return isObject(value) ? (copyTree(value) as T) : value;
}

// Copying shallowly first lets the runtime move all the leaves as one block.
function copyTree(tree: object): object {
  if (Array.isArray(tree)) {
    const items: unknown[] = tree.slice();
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (typeof item === "object" && item !== null) items[i] = copyTree(item);
    }
    return items;
  }
  const fields: Tree = { ...tree };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === "object" && field !== null) fields[key] = copyTree(field);
  }
  return fields;
}

/** Whether two JSON values are equal, whatever the order of their keys. It goes no deeper than `a`. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, i) => equal(item, b[i]));
  for (const key in a) if (!equal(a[key], Object.hasOwn(b, key) ? b[key] : undefined)) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** A value as short text for a message. It may be anything that a stranger sent. */
export function quote(value: unknown): string {
  try {
    const text = JSON.stringify(value) ?? String(value);
    return text.length > 60 ? `${text.slice(0, 59)}…` : text;
  } catch {
    return "a value that is not JSON";
  }
}
