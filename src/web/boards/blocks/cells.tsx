import type { BlocksState } from "knockon/games";
import { memo, type ReactNode } from "react";
import { Block, type BlockLook } from "./block.tsx";
import { describeCell, idToWords, ruleSetOf } from "./rule-set.ts";

interface CellProps {
  cell: number;
  width: number;
  look: BlockLook | undefined;
  /** The one cell in the page's tab order. */
  entry: boolean;
  lifted: boolean;
  promising: boolean;
}

// A grid may have 2,500 of these, so they take no handlers: the grid listens for them all.
const Cell = memo(function Cell({ cell, width, look, entry, lifted, promising }: CellProps): ReactNode {
  const content = look ? idToWords(look.name) : "Empty";
  return (
    <button
      type="button"
      className="blocks-cell"
      aria-label={`${content} at ${describeCell({ width }, cell)}${promising ? ", finishes a shape" : ""}`}
      aria-pressed={lifted || undefined}
      tabIndex={entry ? 0 : -1}
      data-piece={cell}
      data-promising={promising || undefined}
    >
      {look && <Block look={look} />}
    </button>
  );
});

interface CellsProps {
  view: BlocksState;
  entry: number;
  lifted: number | undefined;
  promising: ReadonlySet<number>;
}

export const Cells = memo(function Cells({ view, entry, lifted, promising }: CellsProps): ReactNode {
  const { looks } = ruleSetOf(view);
  return [...view.cells.entries()].map(([cell, tile]) => (
    <Cell
      key={cell}
      cell={cell}
      width={view.width}
      look={looks[tile - 1]}
      entry={cell === entry}
      lifted={cell === lifted}
      promising={promising.has(cell)}
    />
  ));
});

/** The empty cells on which a tile would finish a shape. `from` is the cell that it would leave. */
export function promisingCells(view: BlocksState, tile: number, from: number | undefined): Set<number> {
  const { width, height } = view;
  const { matcher } = ruleSetOf(view);
  const grid = { width, height, cells: view.cells.map((held, cell) => (cell === from ? 0 : held)) };
  const found = new Set<number>();
  for (const [cell, held] of view.cells.entries()) {
    if (held !== 0) continue;
    grid.cells[cell] = tile;
    if (matcher?.matchesAt(grid, cell % width, Math.floor(cell / width)).length) found.add(cell);
    grid.cells[cell] = 0;
  }
  return found;
}
