// What the studio edits and stores: a rule set and a test grid.
import { blocksRules } from "knockon/games";
import {
  checkRules,
  type Example,
  type Point,
  type Problem,
  parseGrid,
  type RuleSet,
  tileLooks,
} from "knockon/patterns";

/** The test grid just after its latest change. The waves that follow are worked out afresh whenever a rule changes. */
export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly cells: readonly number[];
  readonly changed: readonly Point[];
}

/** All that is undone together and survives a reload. Its rules may have mistakes, but every field is well formed. */
export interface Draft {
  readonly ruleSet: RuleSet;
  readonly scene: Scene;
  /** The place of the rule being edited. */
  readonly selected: number;
}

/** Makes an edit. Edits in a row with the same `gesture`, such as the keys typed in one field, are undone as one. */
export type Edit = (change: (draft: Draft) => Draft, gesture?: string) => void;

export interface PanelProps {
  draft: Draft;
  edit: Edit;
  problems: readonly Problem[];
}

const SIDE = 8;

export const emptyScene = (width = SIDE, height = SIDE): Scene => ({
  width,
  height,
  cells: Array<number>(width * height).fill(0),
  changed: [],
});

export const pointAt = (cell: number, width: number): Point => ({ x: cell % width, y: Math.floor(cell / width) });

export const allChanged = (scene: Scene): Scene => ({
  ...scene,
  changed: scene.cells.map((_, cell) => pointAt(cell, scene.width)),
});

/** Keeps the top left of a scene. */
export function resized(scene: Scene, width: number, height: number): Scene {
  const cells = emptyScene(width, height).cells.map((_, cell) => {
    const { x, y } = pointAt(cell, width);
    return x < scene.width && y < scene.height ? scene.cells[y * scene.width + x] : 0;
  });
  return { width, height, cells, changed: [] };
}

/** An example on a grid of its own size, since the edges may matter to it. */
export function sceneOf(ruleSet: RuleSet, example: Example): Scene | null {
  const grid = parseGrid(ruleSet, example.grid);
  if (!grid.ok) return null;
  const { width, height } = grid.value;
  const changed = example.changed
    ?.map(([x, y]) => ({ x, y }))
    .filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
  return changed ? { ...grid.value, changed } : allChanged({ ...grid.value, changed: [] });
}

/** Writes out every tile's look, so that adding or renaming one tile never changes another's. */
export function withLooks(ruleSet: RuleSet): RuleSet {
  return { ...ruleSet, looks: Object.fromEntries(tileLooks(ruleSet).map(({ name, ...look }) => [name, look])) };
}

/** A draft whose test grid has the first example on it, with its last tile left for the user to place. */
export function draftOf(ruleSet: RuleSet): Draft {
  const example = ruleSet.examples?.[0];
  const scene = example && sceneOf(ruleSet, example);
  if (!scene) return { ruleSet: withLooks(ruleSet), scene: emptyScene(), selected: 0 };
  const last = scene.changed.length === 1 ? scene.changed[0].y * scene.width + scene.changed[0].x : -1;
  const cells = scene.cells.map((tile, cell) => (cell === last ? 0 : tile));
  const enlarged = resized({ ...scene, cells }, Math.max(SIDE, scene.width), Math.max(SIDE, scene.height));
  const selected = Math.max(
    0,
    ruleSet.rules.findIndex(({ id }) => id === example.fires?.[0]),
  );
  return { ruleSet: withLooks(ruleSet), scene: enlarged, selected };
}

const ILL_FORMED = ["bad-rules", "unknown-field", "duplicate-tile"];

/** The stored draft if it is one, or else the rules of Blocks. */
export function restore(stored: unknown): Draft {
  const { ruleSet, scene, selected } = (stored ?? {}) as Partial<Draft>;
  if (typeof ruleSet !== "object" || checkRules(ruleSet).some(({ code }) => ILL_FORMED.includes(code))) {
    return draftOf(blocksRules());
  }
  const isScene =
    Array.isArray(scene?.cells) &&
    Array.isArray(scene.changed) &&
    scene.cells.length > 0 &&
    scene.cells.length === scene.width * scene.height &&
    scene.cells.every((tile) => tile === 0 || ruleSet.tiles[tile - 1] !== undefined) &&
    scene.changed.every((point) => point?.x < scene.width && point.y < scene.height);
  return { ruleSet, scene: isScene ? scene : emptyScene(), selected: Number(selected) || 0 };
}
