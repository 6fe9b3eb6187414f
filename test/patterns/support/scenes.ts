import { unwrap } from "knockon";
import { compileRules, makeGrid, parseGrid, type Rule, type RuleSet } from "knockon/patterns";

const TILES = ["Work", "Study", "Insight", "Funding"];
export const LEGEND = { W: "Work", S: "Study", I: "Insight", F: "Funding" };

export const setOf = (...rules: Rule[]): RuleSet => ({ format: 1, tiles: TILES, rules });
export const shape = (id: string, rows: string, more = {}): Rule => ({
  id,
  shape: rows.split("/"),
  legend: LEGEND,
  ...more,
});
export const matcherOf = (...rules: Rule[]) => unwrap(compileRules(setOf(...rules)));
export const gridOf = (rows: string) => unwrap(parseGrid(setOf(), rows.split("/")));
export const drawn = (grid) => makeGrid(setOf(), grid).join("/");
export const at = (x: number, y: number) => ({ x, y });
export const idsOf = (matches: readonly { id: string }[]) => matches.map(({ id }) => id);

export const PLUS = shape("PLUS", ".W./WSW/.W.", { priority: 2, anchor: [1, 1], produce: "Insight" });
export const TEE = shape("TEE", ".W./WSW", { priority: 1, anchor: [1, 1], symmetry: "rotate", produce: "Insight" });
