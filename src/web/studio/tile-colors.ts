// A tile called Green should not be drawn in blue, as it would be if colours were handed out by place alone.
import { type RuleSet, tileLooks } from "knockon/patterns";

const NAMED = new Map([
  ["red", "#d9453d"],
  ["orange", "#e8833a"],
  ["yellow", "#e9c443"],
  ["green", "#43a876"],
  ["cyan", "#3ab5c2"],
  ["blue", "#4a8fe0"],
  ["purple", "#a06cd5"],
  ["pink", "#ee86b7"],
  ["brown", "#9c7a5b"],
  ["grey", "#8d97a5"],
  ["gray", "#8d97a5"],
  ["black", "#33363d"],
  ["white", "#f1efe8"],
]);

const BY_PLACE = tileLooks({ tiles: [..."ABCDEFGHI"] }).map(({ color }) => color);

/** The colour that is a word of the name, as in "Red", "RedBomb" or "big_red". */
export function colorInName(name: string): string | undefined {
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return words.map((word) => NAMED.get(word.toLowerCase())).find(Boolean);
}

/** False for a colour that the designer must have chosen. */
export const isAutomatic = (name: string, color: string): boolean =>
  BY_PLACE.includes(color) || color === colorInName(name);

/** Writes out every tile's look, so that adding or renaming one tile never changes another's. */
export function withLooks(ruleSet: RuleSet): RuleSet {
  const given = new Map(Object.entries(ruleSet.looks ?? {}));
  const chosen = ruleSet.tiles.map((name) => given.get(name)?.color ?? colorInName(name));
  const taken = new Set(chosen);
  const looks = tileLooks(ruleSet).map(({ name, letter, color: byPlace }, place) => {
    const color = chosen[place] ?? [byPlace, ...BY_PLACE].find((other) => !taken.has(other)) ?? byPlace;
    taken.add(color);
    return [name, { letter, color }];
  });
  return { ...ruleSet, looks: Object.fromEntries(looks) };
}
