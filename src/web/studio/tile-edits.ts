// Edits to the list of tiles, carried through to the rules, the supply and the examples that name them.
import { type LegendEntry, type Rule, type RuleSet, supplyOf, type Tiles, tileLooks } from "knockon/patterns";
import { type Draft, refills, type Scene } from "./draft.ts";
import { colorInName, isAutomatic, withLooks } from "./tile-colors.ts";

/** "Tile 3" or "RULE_3": the first such name that is free. */
export function freeName(stem: string, taken: readonly string[]): string {
  let number = 1;
  while (taken.includes(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

const renameKey = <T>(fields: Readonly<Record<string, T>> | undefined, from: string, to: string | null) =>
  fields &&
  Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      key !== from ? [[key, value]] : to === null ? [] : [[to, value]],
    ),
  );

function renameIn(rule: Rule, from: string, to: string): Rule {
  const names = (tiles: Tiles): Tiles =>
    typeof tiles === "string" ? (tiles === from ? to : tiles) : tiles.flatMap(names);
  const entry = (old: LegendEntry): LegendEntry => {
    if (typeof old === "object" && "not" in old) return { not: names(old.not) };
    if (typeof old === "object" && "same" in old) return old.same === true ? old : { same: names(old.same) };
    return names(old);
  };
  const fields = Object.entries(rule).map(([key, value]) => {
    if (key === "legend" && value !== undefined)
      return [key, Object.fromEntries(Object.entries<LegendEntry>(value).map(([letter, old]) => [letter, entry(old)]))];
    if (value !== undefined && key === "alike") return [key, value.map(names)];
    return [key, value !== undefined && ["produce", "of", "around"].includes(key) ? names(value) : value];
  });
  return Object.fromEntries(fields);
}

function reletter(
  { examples, opening }: RuleSet,
  from: string,
  to: string,
  inOpening = to,
): Pick<RuleSet, "examples" | "opening"> {
  const rows = (drawing: readonly string[], letter = to): string[] =>
    drawing.map((row) => row.replaceAll(from, () => letter));
  return {
    opening: opening && rows(opening, inOpening),
    examples: examples?.map((example) => ({
      ...example,
      grid: rows(example.grid),
      after: example.after && rows(example.after),
    })),
  };
}

export function addTile(ruleSet: RuleSet): RuleSet {
  // A rule that names a removed tile must not come to mean the new one.
  const name = freeName("Tile ", [...ruleSet.tiles, ...(JSON.stringify(ruleSet.rules).match(/Tile \d+/g) ?? [])]);
  return withLooks({
    ...ruleSet,
    tiles: [...ruleSet.tiles, name],
    supply: ruleSet.supply && { ...ruleSet.supply, [name]: 1 },
  });
}

/** The tile takes the first free letter of its new name, in the examples too, and the colour in it unless one was chosen. */
export function renameTile(draft: Draft, place: number, to: string): Draft {
  const { ruleSet } = draft;
  const { name: from, letter, color } = tileLooks(ruleSet)[place];
  const looks = {
    ...renameKey(ruleSet.looks, from, to),
    [to]: { color: (isAutomatic(from, color) && colorInName(to)) || color },
  };
  const renamed = withLooks({ ...ruleSet, tiles: ruleSet.tiles.with(place, to), looks });
  const inRules = (rules: readonly Rule[]): Rule[] => rules.map((rule) => renameIn(rule, from, to));
  const drawings = reletter(ruleSet, letter, tileLooks(renamed)[place].letter);
  return {
    ...draft,
    ruleSet: { ...renamed, ...drawings, supply: renameKey(ruleSet.supply, from, to), rules: inRules(ruleSet.rules) },
    formerKinds: draft.formerKinds && inRules(draft.formerKinds),
  };
}

export function colorTile(ruleSet: RuleSet, place: number, color: string): RuleSet {
  const { name, letter } = tileLooks(ruleSet)[place];
  return { ...ruleSet, looks: { ...ruleSet.looks, [name]: { letter, color } } };
}

/** A rule set needs some tile with a supply. */
export const isOnlySupplied = (ruleSet: RuleSet, place: number): boolean =>
  supplyOf(ruleSet).every(({ tile }) => tile === place + 1);

export function setSupply(ruleSet: RuleSet, place: number, weight: number): RuleSet {
  const supply = Object.fromEntries(supplyOf(ruleSet).map((given) => [ruleSet.tiles[given.tile - 1], given.weight]));
  // Gaining a supply would switch the refill on, if it were left to its default.
  return {
    ...ruleSet,
    supply: { ...supply, [ruleSet.tiles[place]]: weight },
    refill: ruleSet.fall && refills(ruleSet),
  };
}

/** The test grid under another list of tiles. Each keeps its name, or else its place if that was only renamed. */
export function withTiles(scene: Scene, from: readonly string[], to: readonly string[]): Scene {
  const isRenamed = (place: number): boolean => from.length === to.length && !from.includes(to[place]);
  const numbers = [0, ...from.map((name, place) => to.indexOf(name) + 1 || (isRenamed(place) ? place + 1 : 0))];
  return { ...scene, cells: scene.cells.map((tile) => numbers[tile]) };
}

/** Rules and examples that have the tile are left with a problem. Its letter becomes "?", since another tile may take it. */
export function removeTile(draft: Draft, place: number): Draft {
  const { ruleSet, scene } = draft;
  const { name, letter } = tileLooks(ruleSet)[place];
  const left = {
    ...ruleSet,
    ...reletter(ruleSet, letter, "?", "."),
    tiles: ruleSet.tiles.toSpliced(place, 1),
    looks: renameKey(ruleSet.looks, name, null),
    supply: renameKey(ruleSet.supply, name, null),
  };
  return { ...draft, ruleSet: left, scene: withTiles(scene, ruleSet.tiles, left.tiles) };
}
