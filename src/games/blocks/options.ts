// The schema of Blocks' options, with limits on the size of a custom rule set.

import { orientations, parseGrid, parseRules, type Rule, type RuleSet } from "knockon/patterns";
import * as z from "zod";
import { fairOption } from "../fair.ts";
import { blocksRules } from "./compiled-rules.ts";

// Anyone may send options to a server, so these are far below the pattern engine's own limits.
const MAX_TEXT = 65_536;
const MAX_RULES = 40;
const MAX_TILES = 24;
const MAX_RADIUS = 4;
const MAX_WEIGHT = 2000;
/** The weight times the cells of the grid, which bounds the work of a wave in which every cell has changed. */
const MAX_WORK = 500_000;

/** About how many cells a rule set may examine for one changed cell. */
function weightOf({ rules }: RuleSet): number {
  const weigh = (rule: Rule): number => {
    if ("shape" in rule) return orientations(rule).length * rule.shape.join("").replaceAll(".", "").length;
    return "near" in rule ? (2 * Math.floor(rule.radius) + 1) ** 2 : 4;
  };
  return rules.reduce((sum, rule) => sum + weigh(rule), 0);
}

/** It takes a value that has not been checked yet, so that a set which is too large is refused before that work. */
function tooMany({ rules, tiles }: { rules?: unknown; tiles?: unknown }): string | undefined {
  if (Array.isArray(rules) && rules.length > MAX_RULES)
    return `Blocks takes at most ${MAX_RULES} rules, and this set has ${rules.length}.`;
  if (Array.isArray(tiles) && tiles.length > MAX_TILES)
    return `Blocks takes at most ${MAX_TILES} tiles, and this set has ${tiles.length}.`;
  return undefined;
}

function tooWide({ rules }: RuleSet): string | undefined {
  for (const rule of rules) {
    if ("radius" in rule && rule.radius > MAX_RADIUS)
      return `rule "${rule.id}": in Blocks a radius is at most ${MAX_RADIUS}.`;
  }
  return undefined;
}

/** A rule set or a rule file's text, as the compact text that the state holds. */
const rules = z
  .union([z.string(), z.record(z.string(), z.unknown())], "It must be a rule set, or the text of a rule file.")
  .transform((given, ctx) => {
    const refuse = (message: string): never => {
      ctx.addIssue({ code: "custom", message });
      return z.NEVER;
    };
    const text = typeof given === "string" ? given : JSON.stringify(given);
    if (text.length > MAX_TEXT) return refuse(`Blocks takes a rule set of at most ${MAX_TEXT} characters.`);
    const early = typeof given === "string" ? undefined : tooMany(given);
    if (early) return refuse(early);
    const parsed = parseRules(text);
    if (!parsed.ok)
      return refuse(typeof given === "string" ? parsed.error.message : parsed.error.message.replace(/^line 1: /, ""));
    const tooLarge = tooMany(parsed.value) ?? tooWide(parsed.value);
    return tooLarge ? refuse(tooLarge) : JSON.stringify({ ...parsed.value, examples: undefined, $schema: undefined });
  });

export const options = z
  .strictObject({
    size: z.int().min(4).max(50).default(10).describe("Cells along each side of the grid."),
    turns: z.int().min(1).max(200).default(25).describe("Turns for each seat."),
    fair: fairOption("In the first round, the earlier seats' patterns score only a part of their points."),
    rules: (rules as z.ZodType<string, string | RuleSet>)
      .optional()
      .describe("A rule set to play by, instead of the shipped one."),
    opening: z
      .strictObject({
        grid: z.array(z.string().max(100)).min(1).max(50).optional(),
        offer: z.array(z.string()).length(3).optional(),
      })
      .optional()
      .describe(
        "Blocks to begin with, as rows of letters from the top left, and the names of the first three offered.",
      ),
  })
  .superRefine(({ size, rules = null, opening }, ctx) => {
    if (ctx.issues.length > 0) return;
    const ruleSet = rules === null ? blocksRules() : (JSON.parse(rules) as RuleSet);
    const [weight, most] = [
      rules === null ? 0 : weightOf(ruleSet),
      Math.min(MAX_WEIGHT, Math.floor(MAX_WORK / size ** 2)),
    ];
    if (weight > most) {
      const message = `they cover ${weight} cells in all their orientations, and on ${size}×${size} Blocks takes ${most}. Use fewer or smaller rules.`;
      ctx.addIssue({ code: "custom", path: ["rules"], message });
    }
    if (!opening) return;
    const refuse = (field: string, message: string): void =>
      ctx.addIssue({ code: "custom", path: ["opening", field], message });
    for (const name of opening.offer ?? []) {
      if (!ruleSet.tiles.includes(name))
        refuse("offer", `there is no such tile. There are: ${ruleSet.tiles.join(", ")}.`);
    }
    if (!opening.grid) return;
    const grid = parseGrid(ruleSet, opening.grid);
    if (!grid.ok) refuse("grid", grid.error.message);
    else if (grid.value.width > size || grid.value.height > size) refuse("grid", `it is larger than ${size}×${size}.`);
    else if (grid.value.cells.filter(Boolean).length === size * size) refuse("grid", "it leaves no cell empty.");
  });

export type BlocksOptions = z.output<typeof options>;
