import type { Step } from "knockon";
import { eventIn } from "knockon/board";
import type { MazeEvent, MazeState } from "knockon/games";
import type { Wording } from "knockon/react";
import { describeCell, describeLine } from "./geometry.ts";
import type { HintState } from "./hint.ts";
import type { Turn } from "./turn.ts";

type MazeStep = Step<MazeState, MazeEvent>;

export const rules = [
  "Race for the gem. Ending your move on it scores a point, and a new gem appears. The first to the target wins; if the rounds run out, the leader does.",
  "First you must shift: turn the spare tile and push it in at an arrow. The tile that falls out is the next spare, and may not go straight back in.",
  "Then walk as far as you like along the lit paths, or stay. Pawns do not block each other.",
  "With Fair start, the first turn of the match is only a shift, since moving first is worth half a turn.",
  "Pawns and the gem ride their tiles. A pawn that is pushed off comes in at the other end; the gem stays on the spare. The darker tiles never move.",
  "If you cannot score now, use your shift to spoil a rival's way.",
  "Point at an arrow to see its shift, or tap it once; a right click there turns the spare. On the keyboard, the arrow keys choose, R turns the spare, H asks for a hint and Enter acts.",
];

export function describeStep(step: MazeStep, { seatName }: Wording): string | undefined {
  const shifted = eventIn(step, "shifted");
  if (shifted) return `${seatName(shifted.seat)} pushes ${describeLine(shifted.insert, step.stateAfter.size)}`;
  const drawn = eventIn(step, "objectiveDrawn");
  if (drawn) return `A gem appears at ${describeCell(drawn.cell)}`;
  const walked = eventIn(step, "walked");
  if (!walked) return undefined;
  const { seat, path } = walked;
  if (eventIn(step, "scored")) return `${seatName(seat)} takes the gem`;
  return `${seatName(seat)} ${path.length === 1 ? "stays" : `walks to ${describeCell(path[path.length - 1])}`}`;
}

export function piecesOf(step: MazeStep): string[] {
  return step.events.map((event) => (event.type === "objectiveDrawn" ? "objective" : `pawn-${event.seat}`));
}

export function describeSeat({ scores, target }: MazeState, seat: number): string {
  return `${scores[seat]} of ${target}`;
}

function describeHint(hint: NonNullable<HintState>, size: number, shiftOnly: boolean): string {
  if (hint === "thinking") return "Looking for a way…";
  if (hint === "failed") return "The hint could not be loaded. Try again.";
  const { action, turns } = hint;
  if (action.type === "move") return `End your move at ${describeCell(action.input)}.`;
  const push = `Push ${describeLine(action.input.insert, size)}`;
  if (shiftOnly) return `${push}. This first turn has no walk.`;
  if (turns === null) return `${push} to get nearer. The gem is a long way off.`;
  return turns === 1 ? `${push}, and you can take the gem.` : `${push}. The gem is ${turns} turns away.`;
}

export function promptFor({ size, shiftOnly }: MazeState, { stage, aim, inReach, hint }: Turn): string {
  if (!stage) return "";
  if (hint) return describeHint(hint, size, !!shiftOnly);
  if (shiftOnly) return "Fair start: this first turn is a push with no walk. Use it to spoil a rival's way.";
  if (stage === "move") return inReach ? "The way is open: take the gem." : "Walk to any lit tile, or stay.";
  if (aim) return inReach ? "After this push you can take the gem." : "The lit paths would be yours to walk.";
  return "Turn the spare tile, then push it in at an arrow.";
}
