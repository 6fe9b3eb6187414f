export type Tree = Record<string, unknown>;

export function isObject(value: unknown): value is Tree {
  return typeof value === "object" && value !== null;
}

/** A deep copy of a JSON value. */
export function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  return (Array.isArray(value) ? copyList(value) : copyFields(value as Tree)) as T;
}

// Copying shallowly first lets the runtime move all the leaves as one block.
function copyList(list: readonly unknown[]): unknown[] {
  const items = list.slice();
  for (let i = 0; i < list.length; i++) if (typeof list[i] === "object") items[i] = copy(list[i]);
  return items;
}

/**
 * A spread gives each generation of copies a hidden class of its own, and rules that meet many run at
 * half their speed. Assignment gives all the same one, but would take a "__proto__" key for the prototype.
 */
export function shallowCopy(tree: Tree): Tree {
  return Object.hasOwn(tree, "__proto__") ? { ...tree } : Object.assign({}, tree);
}

function copyFields(tree: Tree): Tree {
  const fields = shallowCopy(tree);
  for (const key in tree) if (typeof tree[key] === "object") fields[key] = copy(tree[key]);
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
