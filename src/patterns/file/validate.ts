// The errors that make a rule set unusable: first ill-formed fields, then names, drawings and limits.
import { isObject, quote } from "../../core/internal.ts";
import { suggest } from "../../text/suggest.ts";
import { PATTERN_LIMITS as LIMITS } from "../limits.ts";
import { TURNS } from "../orientations.ts";
import type { Alike, Example, LegendEntry, Rule, RuleSet, ShapeRule } from "../rule-set.ts";
import { namesIn, own } from "../tiles.ts";
import { checkBecomes } from "./becomes.ts";
import { type Path, type Problem, type Report, reporter } from "./problem.ts";
import { EXAMPLE_SCHEMA, SET_SCHEMA } from "./schema.ts";
import { checkFields, checkRuleFields } from "./structure.ts";

/** All that keeps a value from being compiled as a rule set. Once it has `enough` problems, it reads no more rules. */
export function validateRules(value: unknown, enough = Number.POSITIVE_INFINITY): Problem[] {
  const problems: Problem[] = [];
  const report = reporter(value, problems);
  if (!isObject(value) || Array.isArray(value) || ArrayBuffer.isView(value)) {
    const given = ArrayBuffer.isView(value) ? "bytes" : quote(value);
    report("bad-rules", [], `a rule set is an object with "format", "tiles" and "rules", not ${given}.`);
    return problems;
  }
  checkFields(SET_SCHEMA, value, [], report);
  // A stray field does not keep the rest from being read.
  if (problems.some(({ code }) => code !== "unknown-field")) return problems;
  const ruleSet = value as unknown as RuleSet;
  checkTiles(ruleSet, report);
  if (ruleSet.refill && !ruleSet.fall) {
    report(
      "bad-rules",
      ["refill"],
      '"refill" follows a fall, and there is none. Add "fall": "down", or remove "refill".',
    );
  }
  const ids = new Set<string>();
  const wellFormed = ruleSet.rules.filter(
    (rule, i) => problems.length < enough && checkRule(rule, ["rules", i], ruleSet.tiles, ids, report),
  );
  checkIndexSize(wellFormed, report);
  for (const [i, example] of (ruleSet.examples ?? ([] as Example[])).entries()) {
    checkFields(EXAMPLE_SCHEMA, example, ["examples", i], report);
  }
  return problems;
}

/** All that keeps a rule from being added to a valid rule set. */
export function validateAddition(ruleSet: RuleSet, rule: Rule): Problem[] {
  const problems: Problem[] = [];
  const rules = [...ruleSet.rules, rule];
  const report = reporter({ rules }, problems);
  const path = ["rules", rules.length - 1];
  if (rules.length > LIMITS.rules) report("over-limit", path, `a rule set has at most ${LIMITS.rules} rules.`);
  if (checkRule(rule, path, ruleSet.tiles, new Set(ruleSet.rules.map(({ id }) => id)), report))
    checkIndexSize(rules, report);
  return problems;
}

/** Guessing at a name compares it with every tile, so a rule set with many mistakes gets a guess for its first few. */
const MAX_GUESSES = 10;
const guesses = new WeakMap<Report, number>();

function checkNames(names: readonly string[], tiles: readonly string[], path: Path, report: Report): void {
  for (const name of names) {
    if (tiles.includes(name)) continue;
    const made = guesses.get(report) ?? 0;
    guesses.set(report, made + 1);
    const guess = made < MAX_GUESSES ? suggest(name, tiles) : "";
    report("unknown-tile", path, `there is no tile ${quote(name)}.${guess || ' Add it to "tiles".'}`);
  }
}

function checkTiles({ tiles, looks, supply }: RuleSet, report: Report): void {
  for (const [i, name] of tiles.entries()) {
    if (tiles.indexOf(name) < i)
      report("duplicate-tile", ["tiles", i], `the tile ${quote(name)} is listed twice. Keep one.`);
  }
  for (const [field, named] of Object.entries({ looks, supply })) {
    for (const name of Object.keys(named ?? {}).slice(0, 2 * LIMITS.tiles))
      checkNames([name], tiles, [field, name], report);
  }
  if (supply && !Object.values(supply).some((weight) => weight > 0)) {
    report("bad-rules", ["supply"], '"supply" gives no tile a weight above 0. Give one, or leave "supply" out.');
  }
  const letters = tiles.map((name) => own(looks, name)?.letter);
  for (const [i, letter] of letters.entries()) {
    const first = tiles[letters.indexOf(letter)];
    if (letter === undefined || first === tiles[i]) continue;
    const message = `${quote(first)} and ${quote(tiles[i])} both have the letter "${letter}". Change one.`;
    report("duplicate-letter", ["looks", tiles[i], "letter"], message);
  }
}

/** True if the rule's fields are well formed, whatever else is wrong with it. */
function checkRule(rule: Rule, path: Path, tiles: readonly string[], ids: Set<string>, report: Report): boolean {
  if (!checkRuleFields(rule, path, report)) return false;
  if (ids.has(rule.id)) report("duplicate-id", [...path, "id"], "another rule has this id. Rename one.");
  ids.add(rule.id);
  const { produce, of, around } = rule as Partial<Record<"produce" | "of" | "around", LegendEntry>>;
  for (const [field, entry] of Object.entries({ produce, of, around })) {
    if (entry !== undefined) checkNames(namesIn(entry), tiles, [...path, field], report);
  }
  if ("shape" in rule) checkShape(rule, path, tiles, report);
  if ("becomes" in rule) checkBecomes(rule, path, report);
  if ("alike" in rule && rule.alike) checkAlike(rule.alike, [...path, "alike"], tiles, report);
  return true;
}

function checkAlike(alike: Alike, path: Path, tiles: readonly string[], report: Report): void {
  const seen = new Set<string>();
  for (const [i, names] of alike.entries()) {
    for (const [j, name] of names.entries()) {
      if (seen.has(name)) {
        const message = `"alike" has ${quote(name)} twice, and a tile belongs to one list only. Remove one, join the lists, or make a rule for each.`;
        report("bad-alike", [...path, i, j], message);
      } else checkNames([name], tiles, [...path, i, j], report);
      seen.add(name);
    }
  }
}

const cellsIn = ({ shape }: ShapeRule): number => shape.join("").replaceAll(".", "").length;

function checkShape(rule: ShapeRule, path: Path, tiles: readonly string[], report: Report): void {
  const { shape, legend = {}, anchor, keep = [] } = rule;
  const letters = Object.keys(legend);
  const otherCase = (letter: string): string => {
    const other = letters.find((one) => one.toLowerCase() === letter.toLowerCase());
    return other ? ` Did you mean "${other}"?` : "";
  };
  for (const letter of letters) checkNames(namesIn(legend[letter]), tiles, [...path, "legend", letter], report);

  const known = new Set([".", "_", ...letters]);
  for (const [y, row] of shape.entries()) {
    if (row.length !== shape[0].length) {
      const message = `row ${y + 1} of "shape" is ${row.length} long, and the first is ${shape[0].length}. Fill rows out with ".".`;
      report("bad-shape", [...path, "shape", y], message);
    }
    for (const letter of row) {
      if (known.has(letter)) continue;
      known.add(letter);
      const mend = otherCase(letter) || ' Add it there, or write "." for any cell and "_" for an empty one.';
      report("unknown-letter", [...path, "shape", y], `the letter ${quote(letter)} is not in "legend".${mend}`);
    }
  }
  for (const [i, letter] of keep.slice(0, 100).entries()) {
    if (letter === "_" || letters.includes(letter)) continue;
    const mend = otherCase(letter) || ` It has ${letters.map((one) => `"${one}"`).join(", ") || "none"}.`;
    report(
      "unknown-letter",
      [...path, "keep", i],
      `"keep" has ${quote(letter)}, which is not a letter of "legend".${mend}`,
    );
  }

  const cells = cellsIn(rule);
  if (cells === 0) report("bad-shape", [...path, "shape"], "the shape has no cells. Draw at least one.");
  else if (cells > LIMITS.shapeCells) {
    report("over-limit", [...path, "shape"], `the shape has ${cells} cells, and the limit is ${LIMITS.shapeCells}.`);
  } else if (anchor && (shape[anchor[1]]?.[anchor[0]] ?? ".") === ".") {
    const message = `the anchor [${anchor.join(", ")}] is outside the shape. Put it on a letter or a "_": it is [x, y], from [0, 0] at the top left.`;
    report("bad-anchor", [...path, "anchor"], message);
  }
}

function checkIndexSize(rules: readonly Rule[], report: Report): void {
  let cells = 0;
  for (const rule of rules) if ("shape" in rule) cells += cellsIn(rule) * TURNS[rule.symmetry ?? "none"].length;
  if (cells <= LIMITS.indexedCells) return;
  const message = `the shapes have ${cells} cells in all their orientations, and the limit is ${LIMITS.indexedCells}. Use fewer or smaller ones.`;
  report("over-limit", ["rules"], message);
}
