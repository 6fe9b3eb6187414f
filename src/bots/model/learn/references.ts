// Finds out what the numbers in a game's inputs refer to: a cell of the grid, a place in a list, or a piece's id.

import { cellOf } from "../features/moves.ts";
import { isFields, type PositionReader } from "../features/position.ts";
import type { Shape } from "../features/shape.ts";

const WAYS = ["index", "row, column", "column, row"] as const;
const MAX_LISTS = 3;

/**
 * Of each thing that an input might refer to: how far into it the values lay, from 0 to 1, or NaN once one lay outside.
 * For a grid it is the furthest, and for a list the sum.
 */
type Reach = Map<string, number>;

export class References {
  private readonly reaches = new Map<Shape, { lists: Reach; cells: Reach; seen: number; asId: number }>();

  /** Notes one input, in the position that was last read. */
  see(shape: Shape, value: unknown, position: PositionReader): void {
    const reach = this.reaches.get(shape) ?? { lists: new Map(), cells: new Map(), seen: 0, asId: 0 };
    this.reaches.set(shape, reach);
    if (value === null || value === undefined || typeof value === "string") return;
    const { grid, lists, pieces } = position;
    if (grid) {
      const { width, height } = grid.shape;
      for (const way of WAYS) {
        const cell = cellOf(value, way, width, height);
        const share = cell >= 0 ? (cell + 1) / (width * height) : Number.NaN;
        reach.cells.set(way, Math.max(reach.cells.get(way) ?? 0, share));
      }
    }
    if (typeof value === "number") {
      reach.seen++;
      if (pieces.all.slice(0, pieces.count).some(({ id }) => id === value)) reach.asId++;
      for (const { place, items } of lists) {
        const share = value >= 0 && value < items.length ? (value + 1) / items.length : Number.NaN;
        reach.lists.set(place.path, (reach.lists.get(place.path) ?? 0) + share);
      }
    } else if (Array.isArray(value) && shape.item) for (const item of value) this.see(shape.item, item, position);
    else if (isFields(value)) for (const [key, field] of shape.fields ?? []) this.see(field, value[key], position);
  }

  /** Writes what was found into the shapes. */
  settle(): void {
    for (const [shape, { lists, cells, seen, asId }] of this.reaches) {
      if (shape.seat) continue;
      const [first] = shape.fields?.[0] ?? [];
      const ways = WAYS.filter((way) => (cells.get(way) ?? 0) > 0.6);
      const indexes = [...lists].filter(([, reach]) => reach > 0.3 * seen).sort((a, b) => b[1] - a[1]);
      if (seen > 0 && asId === seen) shape.unique = true;
      else if (ways.length > 0) shape.cell = /^(x|col)/i.test(first ?? "") ? ways[ways.length - 1] : ways[0];
      else if (indexes.length > 0)
        shape.indexes = indexes
          .filter(([, reach]) => reach === indexes[0][1])
          .slice(0, MAX_LISTS)
          .map(([path]) => path);
    }
  }
}
