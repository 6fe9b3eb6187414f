import { type ActionOf, createRandom, imagine, type Situation } from "knockon";
import { type MazeCell, type MazeShift, type MazeState, maze } from "knockon/games";
import { useMatch, usePlayer, usePreview, useStep } from "knockon/react";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useRef } from "react";
import { Button } from "../../ui/index.ts";
import { eventIn } from "../grid/events.ts";
import { useFleeting } from "../grid/input.ts";
import { Viewport } from "../grid/viewport.tsx";
import { SLIDE_MS, useMazeAnimations } from "./animations.ts";
import { turned } from "./art.tsx";
import { Drawing } from "./drawing.tsx";
import { describeCell, describeLine, directionOf, insertionsOf, isInLine, outside, plus, same } from "./geometry.ts";
import { useHint } from "./hint.ts";
import { Race, Spare } from "./panel.tsx";
import { type Target, Targets } from "./targets.tsx";
import { describeHint } from "./wording.ts";
import "./board.css";

export { describeSeat, describeStep, piecesOf, rules } from "./wording.ts";

type Maze = typeof maze;

const PREVIEW_MS = 170;

const cellsOf = (actions: readonly ActionOf<Maze>[]): MazeCell[] =>
  actions.flatMap((action) => (action.type === "move" ? [action.input] : []));

function reachableAfter(situation: Situation<MazeState>, shift: MazeShift): MazeCell[] {
  const simulation = imagine(maze, situation, createRandom(""));
  simulation.apply({ type: "shift", input: shift });
  return cellsOf(simulation.legalActions());
}

function arrowsOf(view: MazeState, slide: MazeShift | null): Target[] {
  return insertionsOf(view).map((cell) => {
    const [down, across] = directionOf(cell, view.size);
    const barred = same(view.forbidden, cell);
    return {
      cell,
      place: outside(cell, view.size),
      kind: barred ? "barred" : "arrow",
      label: `Push ${describeLine(cell, view.size)}${barred ? ": not allowed, as it would undo the last shift" : ""}`,
      degrees: down === 0 ? -90 * across : 90 - 90 * down,
      covered: slide !== null && isInLine(cell, slide.insert) && !same(cell, slide.insert),
    };
  });
}

function destinationsOf({ pawns, mover, objective }: MazeState, cells: MazeCell[]): Target[] {
  return cells.map((cell) => {
    const verb = same(objective, cell) ? "Take the gem at" : same(pawns[mover], cell) ? "Stay at" : "Walk to";
    return { cell, place: cell, kind: "cell", label: `${verb} ${describeCell(cell)}` };
  });
}

export default function Board(): ReactNode {
  const { view, seats, active, outcome, legalActions, submit } = useMatch<Maze>();
  const { step, coming, position } = useStep<Maze>();
  const { history, speed } = usePlayer<Maze>();
  const root = useRef<HTMLDivElement>(null);
  const moment = `${position?.version} ${position?.index}`;
  const [aim, setAim] = useFleeting<MazeCell>(moment);
  const [sent, setSent] = useFleeting<ActionOf<Maze>>(moment);
  const [turns, setTurns] = useFleeting<number>(moment);
  const [hint, askHint] = useHint(moment);

  const stage = sent ? undefined : legalActions[0]?.type;
  // With a legal action, the screen has caught up with the history.
  const situation = stage && history.at(-1)?.situation;
  const quarters = turns ?? 0;
  const actionAt = (cell: MazeCell): ActionOf<Maze> =>
    stage === "shift"
      ? { type: "shift", input: { insert: cell, tile: turned(view.spare, quarters) } }
      : { type: "move", input: cell };
  const aimed = stage && aim ? actionAt(aim) : null;
  const preview = usePreview<Maze>(aimed);
  const pointed = sent ?? aimed;
  const previewed = pointed?.type === "shift" ? pointed.input : null;
  const slide = eventIn(coming, "shifted") ?? previewed;
  const lit = aimed?.type === "shift" && situation ? reachableAfter(situation, aimed.input) : cellsOf(legalActions);
  const { objective } = (previewed && preview?.steps[0]?.stateAfter) || view;
  const inReach = lit.some((cell) => same(objective, cell));
  useMazeAnimations(root, previewed);

  async function choose(cell: MazeCell): Promise<void> {
    const action = actionAt(cell);
    setSent(action);
    if (!(await submit(action)).ok) setSent(null);
  }

  function showHint(): void {
    if (!situation || hint === "thinking") return;
    askHint({ situation, legal: legalActions }, ({ action }) => {
      if (action.type === "shift") setTurns([0, 1, 2, 3].findIndex((n) => turned(view.spare, n) === action.input.tile));
      setAim(action.type === "shift" ? action.input.insert : action.input);
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    if (key === "r" && stage === "shift") setTurns(quarters + (event.shiftKey ? -1 : 1));
    else if (key === "h") showHint();
    else if (key === "escape") setAim(null);
  }

  function prompt(): string {
    if (outcome) return "The race is over.";
    if (!stage) return view.shifted ? "A pawn is about to walk." : "The maze is about to shift.";
    if (hint && (typeof hint === "string" || JSON.stringify(hint.action) === JSON.stringify(aimed)))
      return describeHint(hint, view.size);
    if (stage === "move") return inReach ? "The way is open: take the gem." : "Walk to any lit tile, or stay.";
    if (aimed) return inReach ? "This opens a way to the gem." : "The lit paths would be yours to walk.";
    return "Turn the spare tile, then push it in at an arrow.";
  }

  const pawn = view.pawns[view.mover];
  const confirmed = aim ?? (stage === "move" ? pawn : null);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside it
    <div
      className="maze paneled"
      ref={root}
      data-seat={active[0] ?? view.mover}
      data-stage={stage}
      onKeyDown={onKeyDown}
      style={{ "--slide": `${previewed ? PREVIEW_MS : SLIDE_MS / speed}ms` } as CSSProperties}
    >
      <Viewport side={view.size + 2} focus={plus(aim ?? pawn, [1, 1])}>
        <Drawing
          view={view}
          slide={slide}
          lit={lit}
          path={eventIn(preview?.steps[0] ?? coming, "walked")?.path ?? []}
          taken={!!eventIn(step, "scored")}
          active={active[0]}
        />
        <Targets
          targets={stage === "move" ? destinationsOf(view, lit) : arrowsOf(view, slide)}
          open={!!stage}
          aim={aim}
          onAim={setAim}
          onChoose={choose}
        />
      </Viewport>
      <div className="maze-panel">
        <Spare
          key={moment}
          tile={view.spare}
          quarters={quarters}
          hasGem={view.objective === "spare"}
          onTurn={stage === "shift" ? () => setTurns(quarters + 1) : undefined}
        />
        <p className="maze-prompt" role="status" data-good={inReach}>
          {prompt()}
        </p>
        <div className="maze-buttons">
          <Button className="primary" disabled={!stage || !confirmed} onClick={() => confirmed && choose(confirmed)}>
            {stage !== "move" ? "Push" : same(confirmed, pawn) ? "Stay" : "Walk"}
          </Button>
          <Button disabled={!stage} aria-busy={hint === "thinking"} onClick={showHint}>
            Hint
          </Button>
        </div>
        <Race view={view} names={seats.map(({ name }, seat) => name ?? `Seat ${seat + 1}`)} />
      </div>
    </div>
  );
}
