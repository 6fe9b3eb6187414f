import { type ActionOf, createRandom, imagine, type Prompt, promptFor, unwrap } from "knockon";
import { eventIn, useStateFor } from "knockon/board";
import { type MazeCell, type MazeShift, maze } from "knockon/games";
import { useDraft, useMatch, usePlayer, usePreview, useStep, useSuggestion } from "knockon/react";
import { turned } from "./art.tsx";
import { same } from "./geometry.ts";
import { type HintState, useHint } from "./hint.ts";

type Maze = typeof maze;

/** The action that the player is putting together, and what would come of it. */
export interface Turn {
  /** Undefined while there is nothing for this player to do. */
  readonly stage: "shift" | "move" | undefined;
  /** How far the spare has been turned clockwise. */
  readonly quarters: number;
  /** The insertion or the destination that is pointed at, or else the one hinted at. */
  readonly aim: MazeCell | null;
  /** The shift that is aimed at, or has just been sent. */
  readonly shift: MazeShift | null;
  /** The cells that the pawn could walk to after that shift or now, and whether the objective is among them. */
  readonly reachable: readonly MazeCell[];
  readonly inReach: boolean;
  readonly path: readonly MazeCell[] | undefined;
  /** Null while the player is looking at another action than the hint's. */
  readonly hint: HintState;
  /** The better action of a review, which the board shows as if it were aimed at. */
  readonly suggested: ActionOf<Maze> | undefined;
  setAim(cell: MazeCell | null): void;
  turnSpare(quarters: number): void;
  choose(cell: MazeCell): void;
  askHint(): void;
  /** Shows the board as it is. */
  clear(): void;
}

/** The cells that a walk's one decision offers. */
const cellsOf = (prompt: Prompt | undefined): MazeCell[] =>
  prompt?.kind === "one" ? (prompt.options as MazeCell[]) : [];

export function useTurn(): Turn {
  const { view, submit, mayHint } = useMatch<Maze>();
  const [offer] = useDraft<Maze>().offers;
  const { position } = useStep<Maze>();
  const moment = `${position?.version} ${position?.index}`;
  const [pointed, setAim] = useStateFor<MazeCell>(moment);
  const [sent, setSent] = useStateFor<ActionOf<Maze>>(moment);
  const [turns, setTurns] = useStateFor<number>(moment);
  const { hint, ask, forget } = useHint(moment);
  const stage = sent ? undefined : (offer?.type as Turn["stage"]);
  // An action is offered only once the screen has caught up with the history.
  const latest = usePlayer<Maze>().history.at(-1)?.situation;
  const situation = stage && latest;

  const [suggestion] = useSuggestion<Maze>();
  const suggested = suggestion?.action;
  const quartersTo = ({ tile }: MazeShift): number => [0, 1, 2, 3].findIndex((by) => turned(view.spare, by) === tile);

  const quarters = suggested?.type === "shift" ? quartersTo(suggested.input) : (turns ?? 0);
  const actionAt = (cell: MazeCell): ActionOf<Maze> =>
    stage === "shift"
      ? { type: "shift", input: { insert: cell, tile: turned(view.spare, quarters) } }
      : { type: "move", input: cell };
  const hinted = typeof hint === "object" ? hint?.action : undefined;
  const aim = pointed ?? (hinted?.type === "shift" ? hinted.input.insert : hinted?.input) ?? null;
  const aimed = stage && aim ? actionAt(aim) : null;
  const preview = usePreview<Maze>(aimed) ?? suggestion?.preview;
  const action = sent ?? aimed ?? suggested;

  let reachable = cellsOf(offer?.type === "move" ? offer.prompt : undefined);
  let { objective } = view;
  if (situation && aimed?.type === "shift" && !view.shiftOnly) {
    const shifted = imagine(maze, situation, createRandom(""));
    shifted.apply(aimed);
    reachable = cellsOf(unwrap(promptFor(maze, shifted.match, situation.active[0], "move", [])).prompt);
    objective = shifted.match.state.objective;
  }

  return {
    stage,
    quarters,
    aim,
    shift: action?.type === "shift" ? action.input : null,
    reachable,
    inReach: reachable.some((cell) => same(objective, cell)),
    path: eventIn(preview?.steps[0], "walked")?.path,
    hint: !hinted || JSON.stringify(hinted) === JSON.stringify(aimed) ? hint : null,
    suggested,
    setAim,
    turnSpare: (by) => stage === "shift" && setTurns(quarters + by),
    async choose(cell) {
      const chosen = actionAt(cell);
      setSent(chosen);
      if (!(await submit(chosen)).ok) setSent(null);
    },
    askHint() {
      if (!mayHint || !situation || hint === "thinking") return;
      ask(situation, ({ action }) => {
        setAim(null);
        if (action.type === "shift") setTurns(quartersTo(action.input));
      });
    },
    clear() {
      setAim(null);
      forget();
    },
  };
}
