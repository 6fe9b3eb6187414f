// Edits to the list of tiles, carried through to the rules, the supply and the examples that name them.
import { type LegendEntry, type Rule, type RuleSet, supplyOf, type Tiles, tileLooks } from "knockon/patterns";
import { type Draft, withLooks } from "./draft.ts";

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
    if (key === "legend")
      return [key, Object.fromEntries(Object.entries<LegendEntry>(value).map(([letter, old]) => [letter, entry(old)]))];
    return [key, value !== undefined && ["produce", "of", "around"].includes(key) ? names(value) : value];
  });
  return Object.fromEntries(fields);
}

function reletter({ examples }: RuleSet, from: string, to: string): RuleSet["examples"] {
  const rows = (drawing: readonly string[]): string[] => drawing.map((row) => row.replaceAll(from, () => to));
  return examples?.map((example) => ({
    ...example,
    grid: rows(example.grid),
    after: example.after && rows(example.after),
  }));
}

export function addTile(ruleSet: RuleSet): RuleSet {
  const name = freeName("Tile ", ruleSet.tiles);
  return withLooks({
    ...ruleSet,
    tiles: [...ruleSet.tiles, name],
    supply: ruleSet.supply && { ...ruleSet.supply, [name]: 1 },
  });
}

/** The tile takes the first free letter of its new name, in the examples too. */
export function renameTile(ruleSet: RuleSet, place: number, to: string): RuleSet {
  const { name: from, letter, color } = tileLooks(ruleSet)[place];
  const looks = { ...renameKey(ruleSet.looks, from, to), [to]: { color } };
  const renamed = withLooks({ ...ruleSet, tiles: ruleSet.tiles.with(place, to), looks });
  return {
    ...renamed,
    supply: renameKey(ruleSet.supply, from, to),
    rules: ruleSet.rules.map((rule) => renameIn(rule, from, to)),
    examples: reletter(ruleSet, letter, tileLooks(renamed)[place].letter),
  };
}

export function colorTile(ruleSet: RuleSet, place: number, color: string): RuleSet {
  const { name, letter } = tileLooks(ruleSet)[place];
  return { ...ruleSet, looks: { ...ruleSet.looks, [name]: { letter, color } } };
}

const withSupply = (ruleSet: RuleSet, supply: RuleSet["supply"] = {}): RuleSet => ({
  ...ruleSet,
  supply: Object.values(supply).some((weight) => weight > 0) ? supply : undefined,
});

export function setSupply(ruleSet: RuleSet, place: number, weight: number): RuleSet {
  const supply = Object.fromEntries(supplyOf(ruleSet).map((given) => [ruleSet.tiles[given.tile - 1], given.weight]));
  return withSupply(ruleSet, { ...supply, [ruleSet.tiles[place]]: weight });
}

/** Rules that name the tile are left as they are, and say so. */
export function removeTile({ ruleSet, scene, selected }: Draft, place: number): Draft {
  const name = ruleSet.tiles[place];
  const left = { ...ruleSet, tiles: ruleSet.tiles.toSpliced(place, 1), looks: renameKey(ruleSet.looks, name, null) };
  const cells = scene.cells.map((tile) => (tile === place + 1 ? 0 : tile > place ? tile - 1 : tile));
  return { ruleSet: withSupply(left, renameKey(ruleSet.supply, name, null)), scene: { ...scene, cells }, selected };
}
