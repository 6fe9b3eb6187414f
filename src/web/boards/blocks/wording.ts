import type { Step } from "knockon";
import type { BlocksEvent, BlocksState } from "knockon/games";
import type { Wording } from "knockon/react";
import { describeCell, idToWords, nameOfTile } from "./rule-set.ts";

type BlocksStep = Step<BlocksState, BlocksEvent>;

export const rules = [
  "Make the shapes of the library. On your turn, place one of the three offered blocks, which scores 1, or move any block to an empty cell.",
  "A finished shape scores, and its blocks merge into a new one; those drawn round in the library stay. The new block may finish another shape: the second wave scores double, the third triple, and so on.",
  "After your chain, one block drops at random, and may set off a chain for you too.",
  "With Fair start, in the first round the earlier seats' shapes score only a part of their points, since those seats get the pick of the grid.",
  "The match ends when the grid is full or the turns run out. The highest score wins.",
  "A dot marks each cell where the block in your hand would finish a shape. Point at a cell to see the whole chain, or tap it once.",
  "On the keyboard, 1 to 3 take an offered block, the arrow keys choose a cell, Enter places or picks up, and Escape puts a block back.",
];

export const signed = (points: number): string => (points < 0 ? `−${-points}` : `+${points}`);

export function describeStep(step: BlocksStep, { seatName, before }: Wording<BlocksState>): string | undefined {
  const view = step.stateAfter;
  const [event] = step.events;
  switch (event?.type) {
    case "placed": {
      const points = signed(view.scores[event.seat] - (before ?? view).scores[event.seat]);
      return `${seatName(event.seat)} places ${nameOfTile(view, event.tile)} at ${describeCell(view, event.cell)}: ${points}`;
    }
    case "moved":
      return `${seatName(event.seat)} moves ${nameOfTile(view, event.tile)} to ${describeCell(view, event.to)}`;
    case "spawned":
      return `${nameOfTile(view, event.tile)} drops at ${describeCell(view, event.cell)}`;
    case "formed": {
      const product = event.product ? ` makes ${nameOfTile(view, event.product.tile)}` : "";
      return `${idToWords(event.rule)}${product}: ${signed(event.points)}${event.wave > 1 ? ` in wave ${event.wave}` : ""}`;
    }
    case "finished":
      return event.reason === "full" ? "The grid is full" : "The turns have run out";
    default:
      return undefined;
  }
}

/** The cells that a step is about, the one where it ends up first. */
export function piecesOf(step: BlocksStep): number[] {
  return step.events.flatMap((event) => {
    if (event.type === "formed") return [event.product?.cell ?? event.anchor, ...event.cells];
    if (event.type === "moved") return [event.to, event.from];
    return "cell" in event ? [event.cell] : [];
  });
}

export function describeSeat({ scores }: BlocksState, seat: number): string {
  return `${scores[seat]} ${scores[seat] === 1 ? "point" : "points"}`;
}
