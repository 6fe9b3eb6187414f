import { equal, misuse } from "../core/internal.ts";
import { PATTERN_LIMITS } from "./limits.ts";
import { drawMarks, drawRewrite, type Mark } from "./orientations.ts";
import type { GroupRule, LegendEntry, NearRule, ProduceAt, Rule, RuleBasics, RunRule, Symmetry } from "./rule-set.ts";
import { LETTERS, namesIn } from "./tiles.ts";

/** What a cell of a shape must hold: anything that a legend allows, or null for an empty cell. */
export type BlockEntry = LegendEntry | null;

export interface BlockOptions {
  /** Leaves the tile on the grid. */
  readonly keep?: boolean;
  /** Its letter in the drawing. Cells with equal `same` entries hold one tile, unless their letters differ. */
  readonly letter?: string;
}

type Own<Kind, Count extends string> = Omit<Kind, keyof RuleBasics | Count>;

/** Makes a rule in code. Offsets are from the anchor, with y downwards. Each call gives a new builder. */
export interface RuleBuilder {
  priority(priority: number): RuleBuilder;
  describe(description: string): RuleBuilder;
  block(x: number, y: number, entry: BlockEntry, options?: BlockOptions): RuleBuilder;
  /** `length` cells rightwards from (x, y). */
  horizontal(x: number, y: number, length: number, entry: BlockEntry, options?: BlockOptions): RuleBuilder;
  /** `length` cells downwards from (x, y). */
  vertical(x: number, y: number, length: number, entry: BlockEntry, options?: BlockOptions): RuleBuilder;
  /** What firing writes to a cell: a tile, null to empty it, or the tile that the blocks with this `letter` hold. */
  becomes(x: number, y: number, tile: string | null | { readonly letter: string }): RuleBuilder;
  /** Makes the shape a move, which fires only when a player chooses it. */
  manual(): RuleBuilder;
  symmetry(symmetry: Symmetry): RuleBuilder;
  run(length: number, options?: Own<RunRule, "run">): RuleBuilder;
  group(size: number, options?: Own<GroupRule, "group">): RuleBuilder;
  near(count: number, options: Own<NearRule, "near">): RuleBuilder;
  produce(tile: string, at?: ProduceAt): RuleBuilder;
  score(score: number, perCell?: number): RuleBuilder;
  /** The rule as a rule file would have it. `compileRules` and `register` check it. */
  build(): Rule;
}

interface Block extends BlockOptions {
  readonly dx: number;
  readonly dy: number;
  readonly entry: BlockEntry;
  /** A cell of `becomes`, and not of the shape. */
  readonly isWritten?: boolean;
}

export const buildRule = (id: string): RuleBuilder => builderOf({ id }, []);

function builderOf(fields: RuleBasics, blocks: readonly Block[]): RuleBuilder {
  const set = (more: object): RuleBuilder => builderOf({ ...fields, ...more }, blocks);
  const line =
    (across: number, down: number, isWritten = false): RuleBuilder["horizontal"] =>
    (x, y, length, entry, options) => {
      if (![x, y, length].every((value) => Number.isInteger(value) && Math.abs(value) <= PATTERN_LIMITS.shapeSide)) {
        misuse(
          `In rule "${fields.id}": offsets and lengths are whole numbers, of at most ${PATTERN_LIMITS.shapeSide}.`,
        );
      }
      const added = Array.from({ length }, (_, i) => ({
        dx: x + i * across,
        dy: y + i * down,
        entry,
        ...options,
        isWritten,
      }));
      return builderOf(fields, [...blocks, ...added]);
    };
  return {
    priority: (priority) => set({ priority }),
    describe: (description) => set({ description }),
    block: (x, y, entry, options) => line(0, 0)(x, y, 1, entry, options),
    horizontal: line(1, 0),
    vertical: line(0, 1),
    becomes: (x, y, tile) =>
      tile === null || typeof tile === "string"
        ? line(0, 0, true)(x, y, 1, tile)
        : line(0, 0, true)(x, y, 1, { same: true }, tile),
    manual: () => set({ manual: true }),
    symmetry: (symmetry) => set({ symmetry }),
    run: (run, options) => set({ run, ...options }),
    group: (group, options) => set({ group, ...options }),
    near: (near, options) => set({ near, ...options }),
    produce: (produce, produceAt) => set({ produce, ...(produceAt && { produceAt }) }),
    score: (score, scorePerCell) => set({ score, ...(scorePerCell && { scorePerCell }) }),
    build: () => ({ ...fields, ...(blocks.length > 0 && shapeOf(blocks)) }) as Rule,
  };
}

/** A later block replaces an earlier one at the same offset, so that lines may cross. */
function shapeOf(all: readonly Block[]): object {
  const blocks = [...new Map(all.map((block) => [`${block.dx} ${block.dy} ${block.isWritten}`, block])).values()];
  const legend: Record<string, LegendEntry> = {};
  const keep = new Set<string>();
  const named = new Set(blocks.map((block) => block.letter));
  function markOf({ dx, dy, entry, letter, keep: kept = false, isWritten }: Block): Mark {
    if (isWritten && letter !== undefined) return { dx, dy, letter };
    if (entry === null) return { dx, dy, letter: "_" };
    const fits = (other: string): boolean =>
      !named.has(other) && equal(legend[other], entry) && keep.has(other) === kept;
    const isFree = (other: string): boolean => LETTERS.includes(other) && !named.has(other) && !(other in legend);
    letter ??=
      Object.keys(legend).find(fits) ?? [...(namesIn(entry)[0] ?? "").toUpperCase(), ...LETTERS].find(isFree) ?? "?";
    legend[letter] = entry;
    if (kept) keep.add(letter);
    return { dx, dy, letter };
  }
  const marks = blocks.filter((block) => !block.isWritten).map(markOf);
  const written = blocks.filter((block) => block.isWritten).map(markOf);
  const { shape, anchor } = drawMarks(marks);
  return {
    shape,
    legend,
    anchor,
    ...(written.length > 0 && drawRewrite(marks, written)),
    ...(keep.size > 0 && { keep: [...keep] }),
  };
}
