// Questions about JSON values whose type is unknown.

export type Fields = Readonly<Record<string, unknown>>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value);

export const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;

export const isNothing = (value: unknown): value is null | undefined => value === null || value === undefined;

export const isIndex = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

/** A record of numbers, such as `{ wood: 2, brick: 0 }`. */
export const isCounts = (value: unknown): value is Readonly<Record<string, number>> =>
  isRecord(value) && Object.keys(value).length > 0 && Object.values(value).every((item) => typeof item === "number");

/** Text that is equal for equal values, whatever the order of their fields. */
export function keyOf(value: unknown): string {
  if (isList(value)) return `[${value.map(keyOf)}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  return `{${Object.keys(value)
    .sort()
    .map((name) => `${name}:${keyOf(value[name])}`)}}`;
}

export const childOf = (value: unknown, name: string | number): unknown =>
  isScalar(value) || !Object.hasOwn(value as Fields, name) ? undefined : (value as Fields)[name];

/** The first of these fields that the value has. */
export function fieldOf(value: unknown, ...names: string[]): unknown {
  return names.map((name) => childOf(value, name)).find((field) => field !== undefined);
}

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** The item with the highest score, and the first of them in a tie. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
