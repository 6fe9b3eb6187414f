import { Button, eventIn, useShortcuts, Viewport } from "knockon/board";
import type { maze } from "knockon/games";
import { useMatch, usePlayer, useStep } from "knockon/react";
import { type CSSProperties, type ReactNode, useRef } from "react";
import { SLIDE_MS, useMazeAnimations } from "./animations.ts";
import { Drawing } from "./drawing.tsx";
import { plus, same } from "./geometry.ts";
import { Race, Spare } from "./panel.tsx";
import { arrowsOf, destinationsOf, Targets } from "./targets.tsx";
import { useTurn } from "./turn.ts";
import { promptFor } from "./wording.ts";
import "./board.css";
import "./panel.css";

export { describeSeat, describeStep, piecesOf, rules } from "./wording.ts";

export const hasHint = true;

type Maze = typeof maze;

const PREVIEW_MS = 170;

export default function Board(): ReactNode {
  const { view, active, outcome, eliminated, mayHint } = useMatch<Maze>();
  const { step, coming, position } = useStep<Maze>();
  const { speed } = usePlayer<Maze>();
  const root = useRef<HTMLDivElement>(null);
  const turn = useTurn();
  const { stage, aim, choose } = turn;
  useMazeAnimations(root, turn.shift);
  useShortcuts(root, (key, { shiftKey }) => {
    if (key === "r") turn.turnSpare(shiftKey ? -1 : 1);
    else if (key === "h") turn.askHint();
    else if (key === "escape") turn.clear();
  });

  const slide = eventIn(coming, "shifted") ?? turn.shift;
  const pawn = view.pawns[view.mover];
  const suggested =
    turn.suggested &&
    (turn.suggested.type === "shift"
      ? { kind: "arrow", cell: turn.suggested.input.insert }
      : { kind: "cell", cell: turn.suggested.input });
  const destinations = stage === "move" ? turn.reachable : suggested?.kind === "cell" ? [suggested.cell] : [];
  const confirmed = aim ?? (stage === "move" ? pawn : null);
  return (
    <div
      className="maze paneled"
      ref={root}
      data-seat={active[0] ?? view.mover}
      data-stage={stage}
      style={{ "--slide": `${turn.shift ? PREVIEW_MS : SLIDE_MS / speed}ms` } as CSSProperties}
    >
      <Viewport side={view.size + 2} focus={plus(pawn, [1, 1])}>
        <Drawing
          view={view}
          slide={slide}
          lit={turn.reachable}
          path={turn.path ?? eventIn(coming, "walked")?.path ?? []}
          taken={!!eventIn(step, "scored")}
          active={active[0]}
        />
        <Targets
          targets={[...arrowsOf(view, slide), ...destinationsOf(view, destinations)]}
          suggested={suggested}
          open={stage && (stage === "shift" ? "arrow" : "cell")}
          aim={aim}
          onAim={turn.setAim}
          onChoose={choose}
          onTurn={() => turn.turnSpare(1)}
        />
      </Viewport>
      <div className="maze-panel">
        <Spare
          key={position?.version}
          tile={view.spare}
          quarters={turn.quarters}
          hasGem={view.objective === "spare"}
          onTurn={stage === "shift" ? () => turn.turnSpare(1) : undefined}
        />
        <p className="maze-prompt" role="status" data-good={turn.inReach}>
          {outcome ? "The race is over." : promptFor(view, turn)}
        </p>
        <div className="maze-buttons">
          <Button
            className="primary"
            aria-disabled={!stage || !confirmed}
            onClick={() => stage && confirmed && choose(confirmed)}
          >
            {!view.shifted || stage === "shift" ? "Push" : same(confirmed ?? pawn, pawn) ? "Stay" : "Walk"}
          </Button>
          {mayHint && (
            <Button aria-disabled={!stage} aria-busy={turn.hint === "thinking"} onClick={turn.askHint}>
              Hint
            </Button>
          )}
        </div>
        <Race view={view} out={eliminated.length} />
      </div>
    </div>
  );
}
