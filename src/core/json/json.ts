// Copying and comparing JSON values. These loops are tuned for V8, since every action and every sample runs them.
export type Tree = Record<string, unknown>;

export function isObject(value: unknown): value is Tree {
  return typeof value === "object" && value !== null;
}

/** A deep copy of a JSON value. */
export function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  return (Array.isArray(value) ? copyList(value) : copyFields(value as Tree, true)) as T;
}

// Copying shallowly first lets the runtime move all the leaves as one block.
function copyList(list: readonly unknown[]): unknown[] {
  if (list.length === 0) return [];
  const items = list.slice();
  // V8 packs lists of numbers, but unpacks for good any that it indexes where it has indexed other kinds. So they are
  // scanned apart, and `at` is what picks them out.
  if (typeof list.at(0) === "number" && list.findIndex(isBranch) < 0) return items;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (typeof item === "object" && item !== null) items[i] = copy(item);
  }
  return items;
}

const isBranch = (item: unknown): boolean => typeof item === "object";

/** V8 turns an object into a hash table if it is given many more fields than this one by one. */
const MOST_ASSIGNED = 16;

/**
 * A spread gives each generation of copies a hidden class of its own, and rules that meet many run at half
 * their speed. Assignment gives all the same one, but would take a new "__proto__" key for the prototype.
 */
export function copyFields(tree: Tree, deep: boolean): Tree {
  let fields: Tree = {};
  let count = 0;
  for (const key in tree) {
    if (count++ === MOST_ASSIGNED || key === "__proto__") fields = { ...tree, ...fields };
    const field = tree[key];
    fields[key] = deep && typeof field === "object" ? copy(field) : field;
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

/** A key for a Map that is the same for equal JSON values, and for no others. */
export function keyOf(value: unknown): unknown {
  // Only text that could be taken for the key of an object, or of other such text, needs a mark.
  if (typeof value === "string") return value[0] === "{" || value[0] === "[" || value[0] === '"' ? `"${value}` : value;
  return isObject(value) ? JSON.stringify(value, withSortedKeys) : value;
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isObject(value) && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The first of each set of equal values, in order. */
export function distinct<T>(values: readonly T[]): T[] {
  if (!values.some(isObject)) return [...new Set(values)];
  const byHash = new Map<number, T[]>();
  return values.filter((value) => {
    const hash = hashOf(value);
    const alike = byHash.get(hash);
    if (alike === undefined) return byHash.set(hash, [value]);
    return !alike.some((other) => equal(other, value)) && alike.push(value);
  });
}

/** A small integer that is the same for equal JSON values. It is many times quicker than `keyOf`. */
function hashOf(value: unknown): number {
  let hash = typeof value === "number" ? value * 8191 : Number(value === true);
  if (typeof value === "string") for (let i = 0; i < value.length; i++) hash = (hash * 31 + value.charCodeAt(i)) | 0;
  else if (Array.isArray(value)) for (const item of value) hash = (hash * 31 + hashOf(item)) | 0;
  // A sum, since the order of the keys does not count.
  else if (isObject(value))
    for (const key in value)
      if (value[key] !== undefined) hash = (hash + Math.imul(hashOf(key), hashOf(value[key]))) | 0;
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >> 2;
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
