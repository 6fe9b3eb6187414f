// Works out which way a game's coordinates run on its grid: whether "a1" is at the top, and whether [2, 5] is a row and
// then a column. Each possibility is scored against the cells that past actions changed and the inputs on offer now.
import type { Prompt } from "knockon";
import { cellAt, type Point, pointOf } from "./grids.ts";
import { best, isScalar, keyOf } from "./values.ts";
import type { Axes, GridZone } from "./zones.ts";

/** A past action's input, and this grid before and after it. */
export interface PastMove {
  readonly input: unknown;
  readonly before: GridZone;
  readonly after: GridZone;
}

export function pointsIn(value: unknown): Point[] {
  const point = pointOf(value);
  if (point) return [point];
  return isScalar(value) ? [] : Object.values(value as object).flatMap(pointsIn);
}

/** The likeliest first. */
function possibleAxes(form: Point["form"]): Axes[] {
  const axes = (swapped: boolean, upwards: boolean, first = 0): Axes => ({ swapped, upwards, first });
  if (form === "name") return [axes(false, true), axes(false, false)];
  return [0, 1].flatMap((first) => [
    axes(false, false, first),
    axes(true, false, first),
    axes(false, true, first),
    axes(true, true, first),
  ]);
}

export function withAxes(
  grid: GridZone,
  prompts: readonly (Prompt | undefined)[],
  past: readonly PastMove[],
): GridZone {
  const offered = prompts.flatMap((prompt) => (prompt?.kind === "one" ? prompt.options : []));
  const leaves = prompts.some((prompt) => prompt?.path[0] === "from");
  const points = offered.flatMap((option) => pointsIn(option).slice(0, 1));
  const form = [...points, ...past.flatMap(({ input }) => pointsIn(input))][0]?.form;
  if (!form || (form === "name" && grid.named) || grid.things.some(({ visitor }) => visitor)) return grid;

  const axes = best(possibleAxes(form), (axes) => {
    const indexOf = (point: Point): number => cellAt({ ...grid, axes }, point);
    const changed = past.flatMap(({ input, before, after }) =>
      pointsIn(input)
        .map(indexOf)
        .filter((cell) => keyOf(before.things[cell]?.value) !== keyOf(after.things[cell]?.value)),
    );
    const cells = points.map(indexOf);
    if (cells.includes(-1)) return -1;
    const empty = new Set(cells.map((cell) => grid.things[cell]?.face === null));
    const allAlike = empty.size === 1 && !(leaves && empty.has(true));
    // Rules tend to list their moves in the order of their cells, which tells the two sides of a symmetrical board apart.
    const inOrder = form === "name" && cells.every((cell, order) => order === 0 || cell >= cells[order - 1]);
    return changed.length * 4 + (allAlike ? 2 : 0) + (inOrder ? 1 : 0);
  }) as Axes;
  return { ...grid, axes, rows: form === "name" && !axes?.upwards ? grid.rows.toReversed() : grid.rows };
}
