import type { Step } from "knockon";
import { Button } from "knockon/board";
import type { ConnectFourEvent, ConnectFourState, connectFour } from "knockon/games";
import { useFollow, useMatch, usePreview, useStep, useSuggestion, type Wording } from "knockon/react";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import "./board.css";

type ConnectFour = typeof connectFour;
type DropStep = Step<ConnectFourState, ConnectFourEvent>;

/** The input of `drop` that takes over the first disc. */
const SWAP = -1;

export const rules = [
  "Take turns to drop a disc into a column. It falls to the lowest free place.",
  "Four of your discs in a line win: across, up or on a slant. A full board is a draw.",
  "With Fair start, the second player may take over the first disc instead of dropping one, and the first plays again. So open with a disc that is neither too good nor too bad.",
  "Click or tap a column. From the keyboard, choose one with the arrow keys and press Enter, or press its number.",
];

const dropIn = (step: DropStep | null) => step?.events.find((event) => event.type === "dropped");
const lineIn = (step: DropStep | null): number[] =>
  step?.events.find((event) => event.type === "connected")?.cells ?? [];

export function describeStep(step: DropStep, { seatName }: Wording): string | undefined {
  const drop = dropIn(step);
  if (drop?.swapped) return `${seatName(drop.seat)} takes over the disc in column ${drop.column + 1}`;
  return (
    drop && `${seatName(drop.seat)} ${lineIn(step).length > 0 ? "connects four" : "drops"} in column ${drop.column + 1}`
  );
}

export function piecesOf(step: DropStep): number[] {
  const drop = dropIn(step);
  return drop ? [drop.column * step.stateAfter.rows + drop.row, ...lineIn(step)] : [];
}

/** What the board says of the swap rule, while the first disc is the only one. */
function swapNote({ swap, heights }: ConnectFourState): string | undefined {
  if (swap === "open") return "Fair start: the second player may take over the first disc.";
  const discs = heights.reduce((sum, height) => sum + height, 0);
  return swap === "taken" && discs === 1 ? "The second player took over the first disc." : undefined;
}

export default function Board(): ReactNode {
  const { view, seat, legalActions, submit } = useMatch<ConnectFour>();
  const { step } = useStep<ConnectFour>();
  const [suggestion] = useSuggestion<ConnectFour>();
  const { columns, rows, cells, heights } = view;
  const [aim, setAim] = useState<number | null>(null);
  const [focus, setFocus] = useState(columns >> 1);
  const board = useRef<HTMLFieldSetElement>(null);
  const actionFor = (column: number | null) => legalActions.find(({ input }) => input === column);
  usePreview<ConnectFour>(actionFor(aim));

  useFollow<ConnectFour>(({ step, duration, signal }) => {
    const drop = dropIn(step);
    const disc = drop && board.current?.querySelector(`[data-piece="${piecesOf(step)[0]}"]`);
    if (!drop || !disc) return undefined;
    if (drop.swapped) return disc.animate({ rotate: ["y 90deg", "y 0deg"] }, duration(400)).finished;
    const height = rows - drop.row;
    const fall = disc.animate(
      [
        { translate: `0 calc(${-height} * var(--cell))`, easing: "cubic-bezier(0.5, 0, 1, 0.7)" },
        { translate: "0 0", offset: 0.72, easing: "ease-out" },
        { translate: "0 -12%", offset: 0.86, easing: "ease-in" },
        { translate: "0 0" },
      ],
      duration(190 * Math.sqrt(height)),
    );
    signal.addEventListener("abort", () => fall.finish());
    return fall.finished;
  });

  function drop(column: number): void {
    const action = actionFor(column);
    if (action) void submit(action);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const number = /^[1-9]$/.test(event.key) ? Number(event.key) - 1 : undefined;
    const column = number ?? { ArrowLeft: focus - 1, ArrowRight: focus + 1, Home: 0, End: columns - 1 }[event.key];
    if (column === undefined) return;
    event.preventDefault();
    board.current?.querySelectorAll<HTMLElement>(".c4-column")[column]?.focus();
    if (number !== undefined) drop(number);
  }

  const note = swapNote(view);
  const latest = step && piecesOf(step)[0];
  const line = lineIn(step);
  return (
    <fieldset
      className="c4"
      aria-label="Columns"
      ref={board}
      data-won={line.length > 0}
      onKeyDown={onKeyDown}
      style={{ "--columns": columns, "--rows": rows } as CSSProperties}
    >
      {[...heights.entries()].map(([column, height]) => {
        const discs = cells.slice(column * rows, column * rows + height);
        const contents = height === 0 ? "empty" : discs.map((disc) => (disc === 1 ? "red" : "blue")).join(", ");
        const open = !!actionFor(column);
        return (
          <button
            key={column}
            type="button"
            className="c4-column"
            aria-label={`Column ${column + 1}: ${contents}`}
            aria-disabled={!open}
            tabIndex={column === focus ? 0 : -1}
            onClick={() => drop(column)}
            onPointerEnter={({ pointerType }) => pointerType === "mouse" && setAim(column)}
            onPointerLeave={() => setAim(null)}
            onFocus={({ target }) => {
              setFocus(column);
              if (target.matches(":focus-visible")) setAim(column);
            }}
            onBlur={() => setAim((now) => (now === column ? null : now))}
          >
            {[...discs.entries()].map(([row, disc]) => {
              const cell = column * rows + row;
              return (
                <span
                  key={row}
                  className="c4-disc"
                  data-seat={disc - 1}
                  data-piece={cell}
                  data-latest={cell === latest}
                  data-line={line.includes(cell)}
                  style={{ "--row": row } as CSSProperties}
                />
              );
            })}
            {open && aim === column && (
              <>
                <span className="c4-disc c4-ghost" data-seat={seat} style={{ "--row": height } as CSSProperties} />
                <span className="c4-disc c4-held" data-seat={seat} />
              </>
            )}
            {suggestion?.action.input === column && (
              <span
                className="c4-disc"
                data-suggested
                data-seat={suggestion.seat}
                style={{ "--row": height } as CSSProperties}
              />
            )}
            <span className="c4-number">{column + 1}</span>
          </button>
        );
      })}
      {actionFor(SWAP) ? (
        <p className="c4-swap">
          <span>Drop a disc, or</span>
          <Button
            className="primary compact"
            data-suggested={suggestion?.action.input === SWAP || undefined}
            onClick={() => drop(SWAP)}
          >
            Take over the first disc
          </Button>
        </p>
      ) : (
        note && <p className="c4-swap">{note}</p>
      )}
    </fieldset>
  );
}
