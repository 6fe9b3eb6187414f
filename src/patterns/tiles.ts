// From the tile names of a rule file to the numbers on a grid: legend entries, looks and supply.
import type { GroupRule, LegendEntry, Rule, RuleSet, RunRule, Tiles } from "./rule-set.ts";

/** For each value of a cell, from 0 for empty: 1 if it is accepted. */
export type Accepts = Uint8Array;

export const listOf = (tiles: Tiles): readonly string[] => (typeof tiles === "string" ? [tiles] : tiles);

export const isNot = (entry: LegendEntry | undefined): entry is { readonly not: Tiles } =>
  typeof entry === "object" && "not" in entry;

export const isSame = (entry: LegendEntry | undefined): entry is { readonly same: true | Tiles } =>
  typeof entry === "object" && "same" in entry;

/** The tiles that an entry names, whatever it says of them. */
export function namesIn(entry: LegendEntry): readonly string[] {
  if (isNot(entry)) return listOf(entry.not);
  if (isSame(entry)) return entry.same === true ? [] : listOf(entry.same);
  return listOf(entry as Tiles);
}

export function acceptsOf(entry: LegendEntry, tiles: readonly string[]): Accepts {
  const accepts = new Uint8Array(tiles.length + 1);
  const negated = isNot(entry);
  if (negated) accepts.fill(1);
  else if (isSame(entry) && entry.same === true) accepts.fill(1, 1);
  for (const name of namesIn(entry)) accepts[tiles.indexOf(name) + 1] = negated ? 0 : 1;
  return accepts;
}

/** The tiles that a run or a group may be made of: those in `of`, and all that are alike to them. */
export function countedTiles({ of, alike = [] }: RunRule | GroupRule, tiles: readonly string[]): readonly string[] {
  const named = listOf(of ?? tiles);
  return [...named, ...alike.filter((names) => names.some((name) => named.includes(name))).flat()];
}

/** For each value of a cell, the value that stands for all those alike to it. Null where each stands for itself. */
export type Likeness = Uint8Array | null;

export function likenessOf({ alike = [] }: RunRule | GroupRule, tiles: readonly string[]): Likeness {
  if (alike.length === 0) return null;
  const firstAlike = (name: string): string => alike.find((names) => names.includes(name))?.[0] ?? name;
  return Uint8Array.from([0, ...tiles.map((name) => tiles.indexOf(firstAlike(name)) + 1)]);
}

export const isAlike = (likeness: Likeness, a: number, b: number): boolean =>
  a === b || (likeness !== null && likeness[a] === likeness[b]);

/** The tile that an entry stands for, if it is exactly one. */
export function onlyTile(entry: LegendEntry | undefined): string | undefined {
  const names = entry === undefined || isNot(entry) ? [] : namesIn(entry);
  return names.length > 0 && names.every((name) => name === names[0]) ? names[0] : undefined;
}

export function valuesOf(accepts: Accepts): number[] {
  const values: number[] = [];
  for (let value = 0; value < accepts.length; value++) if (accepts[value] === 1) values.push(value);
  return values;
}

/** "Work or Study", "empty" or "anything but Work". */
export function describeAccepts(accepts: Accepts, tiles: readonly string[]): string {
  const named = (wanted: number): string => tiles.filter((_, i) => accepts[i + 1] === wanted).join(" or ");
  if (named(1) === "") return "empty";
  if (accepts[0] === 1) return `anything but ${named(0)}`;
  return named(0) === "" && tiles.length > 1 ? "any tile" : named(1);
}

/** A field of a user's object, where a name such as "constructor" is only a name. */
export function own<T>(fields: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return fields !== undefined && Object.hasOwn(fields, name) ? fields[name] : undefined;
}

export interface TileLook {
  readonly name: string;
  readonly letter: string;
  readonly color: string;
}

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@#$%&*";

const COLORS = ["#e8833a", "#4a8fe0", "#43a876", "#e9c443", "#a06cd5", "#e0566f", "#3ab5c2", "#9c7a5b", "#8d97a5"];

/** The letter and colour of each tile, in order. Those that `looks` leaves out get the first free letter of their name. */
export function tileLooks({ tiles, looks }: Pick<RuleSet, "tiles" | "looks">): TileLook[] {
  const taken = new Set(tiles.map((name) => own(looks, name)?.letter));
  return tiles.map((name, i) => {
    const look = own(looks, name);
    const letter =
      look?.letter ?? [...name.toUpperCase(), ...LETTERS].find((char) => LETTERS.includes(char) && !taken.has(char));
    taken.add(letter);
    return { name, letter: letter ?? "?", color: look?.color ?? COLORS[i % COLORS.length] };
  });
}

/** The tiles that a rule brings onto the grid. One that `becomes` only moves is not among them. */
function madeBy(rule: Rule): (string | undefined)[] {
  if (!("shape" in rule && rule.becomes)) return [rule.produce];
  const added = [...rule.becomes.join("")].filter((letter) => !rule.shape.join("").includes(letter));
  return [rule.produce, ...added.map((letter) => onlyTile(rule.legend?.[letter]))];
}

/** Each tile that comes from outside, with its weight: `supply`, or else every tile that no rule produces. */
export function supplyOf({ tiles, supply, rules }: RuleSet): { tile: number; weight: number }[] {
  const produced = new Set(rules.flatMap(madeBy));
  const allProduced = tiles.every((name) => produced.has(name));
  const weightOf = (name: string): number =>
    supply ? (own(supply, name) ?? 0) : Number(allProduced || !produced.has(name));
  return tiles.map((name, i) => ({ tile: i + 1, weight: weightOf(name) })).filter(({ weight }) => weight > 0);
}
