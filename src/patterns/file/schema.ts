// The zod schema of a rule file, from which the published JSON Schema is made too.
import * as z from "zod";
import { PATTERN_LIMITS as LIMITS } from "../limits.ts";

// Each description completes "FIELD must be …": it is both an editor's help and the fix that an error message suggests.

const name = z.string().min(1).max(LIMITS.name);
const tiles = z.union([name, z.array(name).min(1).max(LIMITS.tiles)]);
const someTiles = tiles.describe("a tile's name, or a list of names");
const letter = z.string().regex(/^[!-\-/-^`-~]$/);
const step = z.int().min(-LIMITS.shapeSide).max(LIMITS.shapeSide);
const offset = z.tuple([step, step]);
const cell = z.tuple([z.int(), z.int()]);
const amount = z.number().min(-1e9).max(1e9);
const keepAll = z.boolean().optional().describe("true to leave the tiles on the grid, or false");
const alike = z
  .array(z.array(name).min(2).max(LIMITS.tiles))
  .max(LIMITS.tiles)
  .optional()
  .describe('a list of lists, each of two or more tiles that count as one, like [["Red", "RedBomb"]]');
const rows = z.array(z.string().max(LIMITS.shapeSide)).min(1).max(LIMITS.shapeSide);
const drawing = z.array(z.string()).min(1).describe('a list of rows of tiles\' letters, with "." for an empty cell');

const count = (least: number, what: string) =>
  z.int().min(least).max(LIMITS.count).describe(`${what}, a whole number from ${least} to ${LIMITS.count}`);

const basics = {
  id: name.describe(`a name of its own, of 1 to ${LIMITS.name} characters`),
  description: z.string().max(500).optional().describe("text for people, of at most 500 characters"),
  priority: amount.optional().describe("a number up to a billion; a higher one fires first"),
  produce: name.optional().describe("the name of one tile"),
  produceAt: z
    .union([z.enum(["anchor", "changed"]), offset, z.array(offset).min(1).max(24)])
    .optional()
    .describe(`"anchor", "changed", an offset [x, y] of at most ${LIMITS.shapeSide}, or a list of up to 24 offsets`),
  score: amount.optional().describe("a number up to a billion, which each firing scores"),
  scorePerCell: amount.optional().describe("a number up to a billion, which each cell of a firing scores"),
};

export const RULE_SCHEMAS = {
  shape: z.strictObject({
    ...basics,
    shape: rows.describe(
      `a list of 1 to ${LIMITS.shapeSide} rows of at most ${LIMITS.shapeSide} letters, like [".W.", "WSW"]`,
    ),
    legend: z
      .record(
        letter,
        z.union([tiles, z.strictObject({ not: tiles }), z.strictObject({ same: z.union([z.literal(true), tiles]) })]),
      )
      .optional()
      .describe(
        'an object that gives each ASCII letter, digit or sign but "." and "_" a tile, a list of tiles, { "not": tiles } or { "same": true or tiles }',
      ),
    anchor: cell.optional().describe("[x, y] of a cell in the drawing, counted from [0, 0] at the top left"),
    symmetry: z.enum(["none", "rotate", "mirror", "all"]).optional().describe('"none", "rotate", "mirror" or "all"'),
    keep: z.array(z.string()).optional().describe('a list of the letters that are not consumed, like ["W"]'),
    becomes: rows
      .optional()
      .describe(
        'a list of rows of the size of "shape", like ["__P"], where "." leaves a cell alone and "_" empties it',
      ),
    manual: z.boolean().optional().describe("true if it is a move that fires only when a player chooses it, or false"),
  }),
  run: z.strictObject({
    ...basics,
    run: count(2, "the least length of the line"),
    of: someTiles.optional(),
    directions: z
      .array(z.enum(["horizontal", "vertical", "diagonal"]))
      .min(1)
      .optional()
      .describe('a list of one or more of "horizontal", "vertical" and "diagonal"'),
    alike,
    crossing: z
      .literal([true, false, "any"])
      .optional()
      .describe('true if its runs may share cells, "any" if they may share them with other rules too, or false'),
    keep: keepAll,
  }),
  group: z.strictObject({
    ...basics,
    group: count(1, "the least size of the group"),
    of: someTiles.optional(),
    diagonal: z.boolean().optional().describe("true if cells that touch at a corner are connected, or false"),
    alike,
    keep: keepAll,
  }),
  near: z.strictObject({
    ...basics,
    near: count(1, "the least number of tiles within the radius"),
    of: someTiles,
    around: someTiles,
    radius: z.number().min(1).max(LIMITS.radius).describe(`a number from 1 to ${LIMITS.radius}`),
    metric: z
      .enum(["euclidean", "manhattan", "chebyshev"])
      .optional()
      .describe('"euclidean", "manhattan" or "chebyshev"'),
    keep: z
      .array(z.enum(["of", "around"]))
      .optional()
      .describe('a list of what is not consumed: "of", "around" or both'),
  }),
  find: z.strictObject({
    ...basics,
    find: z.custom((value) => typeof value === "function").describe("a function, so such a rule exists only in code"),
    keep: keepAll,
  }),
};

export const EXAMPLE_SCHEMA = z.strictObject({
  name: z.string().min(1).max(200).describe("text of 1 to 200 characters"),
  grid: drawing,
  changed: z.array(cell).optional().describe("a list of cells, each [x, y]"),
  fires: z.array(z.string()).optional().describe("a list of the ids of the rules that fire, in order"),
  after: drawing.optional(),
  stopped: z.enum(["settled", "cycle", "depth"]).optional().describe('"settled", "cycle" or "depth"'),
});

const setOf = (rule: z.ZodType, example: z.ZodType) =>
  z.strictObject({
    $schema: z.string().optional().describe("the address of this schema, for editors"),
    format: z.literal(1).describe("1, the only format that this version reads"),
    title: z.string().max(200).optional().describe("text of at most 200 characters"),
    tiles: z
      .array(name)
      .min(1)
      .max(LIMITS.tiles)
      .describe(`a list of 1 to ${LIMITS.tiles} names, each of 1 to ${LIMITS.name} characters`),
    looks: z
      .record(
        z.string(),
        z.strictObject({
          letter: letter.optional(),
          color: z
            .string()
            .regex(/^#[0-9a-fA-F]{6}$/)
            .optional(),
        }),
      )
      .optional()
      .describe('an object that gives tiles a look, like { "Work": { "letter": "W", "color": "#e8833a" } }'),
    supply: z
      .record(z.string(), z.int().min(0).max(1000))
      .optional()
      .describe('an object that gives tiles a whole weight from 0 to 1000, like { "Work": 3 }'),
    fall: z.enum(["down", "up", "left", "right"]).optional().describe('"down", "up", "left" or "right"'),
    refill: z.boolean().optional().describe('true if new tiles from "supply" fill the gaps after a fall, or false'),
    opening: drawing.optional(),
    rules: z.array(rule).max(LIMITS.rules).describe(`a list of at most ${LIMITS.rules} rules`),
    examples: z
      .array(example)
      .max(LIMITS.examples)
      .optional()
      .describe(`a list of at most ${LIMITS.examples} examples`),
  });

/** Rules and examples are checked one by one, so that a message can tell which kind was meant. */
export const SET_SCHEMA = setOf(z.unknown(), z.unknown());

/** The content of the published `rules.schema.json`. */
export function jsonSchema(): object {
  const { shape, run, group, near } = RULE_SCHEMAS;
  const file = setOf(z.union([shape, run, group, near]), EXAMPLE_SCHEMA).meta({ title: "Knockon pattern rules" });
  return z.toJSONSchema(file, { target: "draft-7" });
}
