import type { ActionOf, ViewEventOf } from "knockon";
import { Cell, Counter, type Face, Grid, Piece } from "knockon/board";
import { type DescribeSeat, useLeadIn, useMatch, usePreview } from "knockon/react";
import { useRef, useState } from "react";
import type game from "./game.ts";
import { ruleSet } from "./game.ts";
import "./board.css";

// A board of your own, made of the table's parts. Delete this file, and the table lays the game out by itself.

// This sends the rules' code to players, for hints, reviews, previews and local play.
export { default as game } from "./game.ts";

export const rules = [
  "Plant the next tile on an empty cell. What merges scores for you, and later waves score more.",
  "Three seeds in a line make a sprout, three sprouts that touch make a tree, and two trees make a grove.",
];

export const describeSeat: DescribeSeat<typeof game> = (view, seat) => `${view.scores[seat]} points`;

const GLYPHS = ["🌰", "🌱", "🌳", "🏞️"];
const faceOf = (tile: number): Face => ({ title: ruleSet.tiles[tile - 1] ?? "Empty", glyph: GLYPHS[tile - 1] });

export default function Board() {
  const { view, legalActions, submit } = useMatch<typeof game>();
  const board = useRef<HTMLDivElement>(null);
  const [pointed, point] = useState<ActionOf<typeof game>>();
  const preview = usePreview<typeof game>(pointed);
  const cellsOf = (event: ViewEventOf<typeof game>) => event.cells.map(({ x, y }) => y * view.width + x);
  const merging = preview?.steps.flatMap((step) => step.events.flatMap(cellsOf)) ?? [];

  // A lead-in runs on the view before its step, while the tiles that merge are still there.
  useLeadIn<typeof game>(({ step, duration }) => {
    const shrink = (cell: number) =>
      board.current?.querySelector(`[data-piece="${cell}"] > *`)?.animate({ scale: [1, 0.4] }, duration(300)).finished;
    return Promise.all(step.events.flatMap(cellsOf).map(shrink));
  });

  const columns = Array.from({ length: view.width }, (_, column) => String.fromCharCode(97 + column));
  const rows = Array.from({ length: view.height }, (_, row) => String(row + 1));
  return (
    <div className="garden" ref={board}>
      <Counter label="Next" value={faceOf(view.next).title} />
      <Grid label="Garden" columns={columns} rows={rows}>
        {[...view.cells.entries()].map(([cell, tile]) => {
          const action = legalActions.find(({ input }) => input === cell);
          return (
            <Cell
              key={cell}
              id={cell}
              label={`${columns[cell % view.width]}${rows[Math.floor(cell / view.width)]}: ${faceOf(tile).title}`}
              offered={!!action}
              changed={merging.includes(cell)}
              onClick={() => action && submit(action)}
              onPointerEnter={() => point(action)}
              onPointerLeave={() => point(undefined)}
              onFocus={() => point(action)}
            >
              {tile > 0 && <Piece face={faceOf(tile)} />}
            </Cell>
          );
        })}
      </Grid>
    </div>
  );
}
