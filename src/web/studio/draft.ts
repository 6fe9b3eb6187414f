// What the studio edits and stores: a rule set and a test grid.
import { type Example, type Point, type Problem, parseGrid, type Rule, type RuleSet } from "knockon/patterns";
import { withLooks } from "./tile-colors.ts";

/** The test grid just after its latest change. The waves that follow are worked out afresh whenever a rule changes. */
export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly cells: readonly number[];
  readonly changed: readonly Point[];
  /** The moves played so far, and their score without that of the latest chain. */
  readonly moves?: number;
  readonly score?: number;
  /** Examples are checked without a refill, so they are shown without one. */
  readonly isExample?: boolean;
}

/** All that is undone together and survives a reload. Its rules may have mistakes, but every field is well formed. */
export interface Draft {
  readonly id: string;
  /** What it is called while its rule set has no title. */
  readonly name?: string;
  readonly ruleSet: RuleSet;
  readonly scene: Scene;
  /** The place of the rule being edited. */
  readonly selected: number;
  /** What each rule was before its kind was changed, so that changing back loses nothing. */
  readonly formerKinds?: readonly Rule[];
  /** Edits in the Text dialog that have not been applied. */
  readonly text?: string;
}

export const nameOf = ({ ruleSet, name }: Draft): string => ruleSet.title || name || "Untitled";

/** Makes an edit. Edits in a row with the same `gesture`, such as the cells of one drag, are undone as one. */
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
  const scene = { ...grid.value, changed: changed ?? [], isExample: true };
  return changed ? scene : allChanged(scene);
}

export function openingOf(ruleSet: RuleSet): Scene | null {
  const grid = parseGrid(ruleSet, ruleSet.opening ?? []);
  return grid.ok ? { ...grid.value, changed: [] } : null;
}

export const newId = (): string => Math.random().toString(36).slice(2);

/** A new draft. Its test grid has the opening or else the first example, whose last tile is left for the user to place. */
export function draftOf(ruleSet: RuleSet, name?: string): Draft {
  const draft = {
    id: newId(),
    name,
    ruleSet: withLooks(ruleSet),
    scene: openingOf(ruleSet) ?? emptyScene(),
    selected: 0,
  };
  // A rule set that refills is played on a dealt grid.
  const example = ruleSet.opening || refills(ruleSet) ? undefined : ruleSet.examples?.[0];
  const scene = example && sceneOf(ruleSet, example);
  if (!scene) return draft;
  const last = scene.changed.length === 1 ? scene.changed[0].y * scene.width + scene.changed[0].x : -1;
  const cells = scene.cells.map((tile, cell) => (cell === last ? 0 : tile));
  const enlarged = resized({ ...scene, cells }, Math.max(SIDE, scene.width), Math.max(SIDE, scene.height));
  return {
    ...draft,
    scene: enlarged,
    selected: Math.max(
      0,
      ruleSet.rules.findIndex(({ id }) => id === example.fires?.[0]),
    ),
  };
}

export const refills = ({ fall, refill, supply }: RuleSet): boolean =>
  fall !== undefined && (refill ?? supply !== undefined);
