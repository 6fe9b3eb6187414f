import { type BlocksState, blocksRules } from "knockon/games";
import { compileRules, type Matcher, type RuleSet, tileLooks } from "knockon/patterns";
import type { BlockLook } from "./block.tsx";

/** All that the board takes from a match's rule set. */
export interface RuleSetInfo {
  readonly ruleSet: RuleSet;
  /** Tile n is at n - 1. */
  readonly looks: readonly BlockLook[];
  readonly matcher: Matcher | null;
}

let last: { rules: string | null; info: RuleSetInfo } | undefined;

export function ruleSetOf(view: BlocksState): RuleSetInfo {
  if (last?.rules !== view.rules) {
    const ruleSet = blocksRules(view);
    const compiled = compileRules(ruleSet);
    last = {
      rules: view.rules,
      info: { ruleSet, looks: tileLooks(ruleSet), matcher: compiled.ok ? compiled.value : null },
    };
  }
  return last.info;
}

/** "WEALTH_ACCUMULATION" and "CareerOpportunity" as words. A part with a digit keeps its capitals. */
export function idToWords(id: string): string {
  const words = id.replace(/(\p{Ll}(?=\p{Lu})|\p{Lu}(?=\p{Lu}\p{Ll}))/gu, "$1 ").split(/[_\s-]+/);
  const text = words.map((word) => (/\d/.test(word) ? word : word.toLowerCase())).join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const nameOfTile = (view: BlocksState, tile: number): string => idToWords(ruleSetOf(view).looks[tile - 1].name);

export const describeCell = ({ width }: Pick<BlocksState, "width">, cell: number): string =>
  `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
