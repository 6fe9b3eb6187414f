import { type DescribeSeat, useFollow, useLeadIn, useMatch, usePreview } from "knockon/react";
import { useRef, useState } from "react";
import type game from "./game.ts";
import { GEMS } from "./game.ts";
import "./board.css";

// With the rules in the page, the app can preview a swap.
export { default as game } from "./game.ts";

export const rules = [
  "Swap two neighbouring gems to make a line of three or more. It clears, and new gems fall in.",
  "Three score 3, four score 8, a corner or a T scores 12, and five score 15. The nth wave scores n times over.",
  "A crown counts as a ruby in a line. Two crowns that touch score 20, and become rubies.",
  "A board with no swap is dealt again. The higher score wins.",
];

export const describeSeat: DescribeSeat<typeof game> = (view, seat) => `${view.scores[seat]} points`;

// Each gem has a shape as well as a colour, for those who cannot tell the colours apart.
const SHAPES = ["♥", "▲", "■", "◆", "★", "●", "♛"];

export default function Board() {
  const { view, legalActions, submit } = useMatch<typeof game>();
  const [picked, setPicked] = useState<number | null>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  const grid = useRef<HTMLDivElement>(null);

  const swapWith = (cell: number | null) =>
    legalActions.find(({ input: [a, b] }) => (a === picked && b === cell) || (a === cell && b === picked));
  usePreview<typeof game>(swapWith(pointed) ?? null);

  function choose(cell: number) {
    const action = swapWith(cell);
    setPicked(action || cell === picked ? null : cell);
    if (action) submit(action);
  }

  const animate = (cell: number, frames: PropertyIndexedKeyframes, ms: number) =>
    grid.current?.children[cell].animate(frames, ms).finished;
  const slide = (cell: number, across: number, down: number, ms: number) =>
    animate(cell, { translate: [`${across * 100}% ${down * 100}%`, "0 0"] }, ms);

  // A lead-in runs on the view before its step, which still has the gems that clear.
  useLeadIn<typeof game>(({ step, duration }) => {
    const cells = step.events.flatMap((event) => (event.type === "cleared" ? event.cells : []));
    return Promise.all(cells.map((cell) => animate(cell, { scale: [1, 1.2, 0] }, duration(250))));
  });

  useFollow<typeof game>(({ step: { events }, duration }) => {
    const [event] = events;
    if (event?.type === "fell")
      return Promise.all(event.drops.map(({ cell, rows }) => slide(cell, 0, -rows, duration(250))));
    if (event?.type !== "swapped") return undefined;
    const [a, b] = event.cells;
    const [across, down] = b === a + 1 ? [1, 0] : [0, 1];
    return Promise.all([slide(a, across, down, duration(150)), slide(b, -across, -down, duration(150))]);
  });

  return (
    <div className="gems">
      <p>
        Swaps left: {view.swapsLeft}. {legalActions.length > 0 && "Pick a gem, then its neighbour."}
      </p>
      <div className="gems-grid" ref={grid} style={{ gridTemplateColumns: `repeat(${view.width}, 1fr)` }}>
        {[...view.cells.entries()].map(([cell, gem]) => (
          <button
            key={cell}
            type="button"
            data-gem={GEMS[gem - 1]}
            data-target={swapWith(cell) !== undefined}
            aria-label={`${GEMS[gem - 1] ?? "Empty"}, row ${Math.floor(cell / view.width) + 1}, column ${(cell % view.width) + 1}`}
            aria-pressed={cell === picked}
            disabled={legalActions.length === 0}
            onClick={() => choose(cell)}
            onPointerEnter={() => setPointed(cell)}
            onFocus={() => setPointed(cell)}
          >
            {SHAPES[gem - 1]}
          </button>
        ))}
      </div>
    </div>
  );
}
