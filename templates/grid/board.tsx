import type { ActionOf, ViewEventOf } from "knockon";
import { type DescribeSeat, useLeadIn, useMatch, usePreview } from "knockon/react";
import { useRef, useState } from "react";
import type game from "./game.ts";
import { ruleSet } from "./game.ts";
import "./board.css";

// With the rules in the page, the app can preview actions and say why a trigger did not fire.
export { default as game } from "./game.ts";

export const rules = [
  "Plant the next tile on an empty cell. What merges scores for you, and later waves score more.",
  "Three seeds in a line make a sprout, three sprouts that touch make a tree, and two trees make a grove.",
];

export const describeSeat: DescribeSeat<typeof game> = (view, seat) => `${view.scores[seat]} points`;

export default function Board() {
  const { view, legalActions, submit } = useMatch<typeof game>();
  const grid = useRef<HTMLDivElement>(null);
  const [pointed, point] = useState<ActionOf<typeof game>>();
  const preview = usePreview<typeof game>(pointed);
  const cellsOf = (event: ViewEventOf<typeof game>) => event.cells.map(({ x, y }) => y * view.width + x);
  const merging = preview?.steps.flatMap((step) => step.events.flatMap(cellsOf)) ?? [];

  // A lead-in runs on the view before its step, while the tiles that merge are still there.
  useLeadIn<typeof game>(({ step, duration }) => {
    const shrink = (cell: number) => grid.current?.children[cell].animate({ scale: [1, 0.6] }, duration(300)).finished;
    return Promise.all(step.events.flatMap(cellsOf).map(shrink));
  });

  return (
    <div className="garden">
      <p>Next: {ruleSet.tiles[view.next - 1]}</p>
      <div className="garden-grid" ref={grid} style={{ gridTemplateColumns: `repeat(${view.width}, 1fr)` }}>
        {[...view.cells.keys()].map((cell) => {
          const action = legalActions.find(({ input }) => input === cell);
          const name = ruleSet.tiles[view.cells[cell] - 1];
          return (
            <button
              key={cell}
              type="button"
              aria-label={`Cell ${cell}: ${name ?? "empty"}`}
              data-tile={name}
              data-merging={merging.includes(cell)}
              disabled={!action}
              onClick={() => action && submit(action)}
              onPointerEnter={() => point(action)}
              onPointerLeave={() => point(undefined)}
              onFocus={() => point(action)}
            >
              {name}
            </button>
          );
        })}
      </div>
    </div>
  );
}
