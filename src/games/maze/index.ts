import { type Context, rulebook, type Seat } from "knockon";
import { form } from "knockon/kit";
import * as z from "zod";
import { fairOption } from "../fair.ts";
import { readModelFile } from "../model-file.ts";
import { cornersOf, dealTiles, drawObjective } from "./deal.ts";
import { evaluate } from "./evaluate.ts";
import { features } from "./features.ts";
import { applyShift, describeShift, openInsertions, pickShift } from "./shift.ts";
import {
  cellAt,
  isAt,
  MAX_SIZE,
  type MazeCell,
  type MazeEvent,
  type MazeShift,
  type MazeState,
  MIN_SIZE,
} from "./state.ts";
import { turnsOf } from "./tiles.ts";
import { pathBetween, regionOf } from "./walk.ts";

const rules = rulebook<MazeState, MazeEvent>();

// This checks the seat too, so that if a seat resigns after its shift, the next seat still gets a whole turn.
const mustMove = (state: MazeState, seat: Seat): boolean => state.shifted && state.mover === seat;

const shift = rules.action<MazeShift>({
  input: (state, seat) =>
    mustMove(state, seat)
      ? null
      : form.fields({
          insert: form.one(openInsertions(state), {
            prompt: "Which way?",
            label: (at) => describeShift(state.size, at),
          }),
          tile: form.one(turnsOf(state.spare), { prompt: "Turn the spare" }),
        }),
  pick: (state, seat, random) => (mustMove(state, seat) ? undefined : pickShift(state, random)),
  label: (state, { insert }) => describeShift(state.size, insert),
  apply(state, input, ctx) {
    ctx.emit(applyShift(state, input, ctx.seat));
    state.mover = ctx.seat;
    state.shifted = true;
    if (!state.shiftOnly) return;
    state.shiftOnly = false;
    finishTurn(state, ctx);
  },
});

function describeMove(state: MazeState, [row, column]: MazeCell, seat: Seat): string {
  if (isAt(state.objective, row, column)) return "Reach the objective";
  return isAt(state.pawns[seat], row, column) ? "Stay" : `Walk to row ${row + 1}, column ${column + 1}`;
}

const move = rules.action<MazeCell>({
  input(state, seat) {
    if (!mustMove(state, seat)) return null;
    const cells = regionOf(state, state.pawns[seat]).map((index) => cellAt(index, state.size));
    return form.one(cells, { prompt: "Walk where?", label: (to) => describeMove(state, to, seat) });
  },
  pick: (state, seat, random) =>
    mustMove(state, seat) ? cellAt(random.pick(regionOf(state, state.pawns[seat])), state.size) : undefined,
  label: describeMove,
  apply(state, to, ctx) {
    const { seat } = ctx;
    ctx.emit({ type: "walked", seat, path: pathBetween(state, state.pawns[seat], to) });
    state.pawns[seat] = [to[0], to[1]];
    if (isAt(state.objective, to[0], to[1])) ctx.emit({ type: "scored", seat, cell: to, score: ++state.scores[seat] });
    finishTurn(state, ctx);
  },
});

function finishTurn(state: MazeState, ctx: Context<MazeEvent>): void {
  state.shifted = false;
  state.turnsLeft--;
  if (state.scores[ctx.seat] >= state.target) ctx.endGame({ winners: [ctx.seat], scores: [...state.scores] });
  else if (state.turnsLeft === 0) ctx.endGame({ winners: leaders(state, ctx), scores: [...state.scores] });
  else {
    do state.mover = (state.mover + 1) % ctx.seats;
    while (ctx.eliminated.includes(state.mover));
    ctx.endTurn();
  }
}

/** Who wins when the turns run out: nobody if all are level, as a lone seat always is. */
function leaders({ scores }: MazeState, { eliminated }: Context<MazeEvent>): Seat[] {
  const playing = [...scores.keys()].filter((seat) => !eliminated.includes(seat));
  const best = Math.max(...playing.map((seat) => scores[seat]));
  const ahead = playing.filter((seat) => scores[seat] === best);
  return ahead.length < playing.length ? ahead : [];
}

// A step of its own, so that a preview of the move can show the point and stop before the random draw.
const nextObjective = rules.trigger({
  id: "next-objective",
  on: "scored",
  label: "A new objective appears",
  effect(state, _event, _reactor, ctx) {
    state.objective = drawObjective(state.size, state.pawns, ctx.random);
    ctx.emit({ type: "objectiveDrawn", cell: state.objective });
  },
});

export const maze = rules.game({
  id: "maze",
  title: "Maze",
  version: 1,
  seats: { min: 1, max: 4 },
  model: async () => readModelFile(new URL("./model.json", import.meta.url)),
  options: z.strictObject({
    size: z
      .int()
      .min(MIN_SIZE)
      .max(MAX_SIZE)
      .refine((size) => size % 2 === 1, "The side must be odd")
      .default(7)
      .meta({ title: "Side", enum: Array.from({ length: (MAX_SIZE - 1) / 2 }, (_, i) => MIN_SIZE + 2 * i) }),
    target: z.int().min(1).max(50).default(5).meta({ title: "Points to win" }),
    rounds: z.int().min(1).max(1000).default(60).meta({ title: "Round limit" }),
    fair: fairOption("The first turn of the match is a shift with no move."),
  }),
  setup({ seats, options: { size, target, rounds, fair }, random }): MazeState {
    const pawns = cornersOf(size).slice(0, seats);
    return {
      size,
      ...dealTiles(size, random),
      pawns,
      objective: drawObjective(size, pawns, random),
      forbidden: null,
      scores: pawns.map(() => 0),
      target,
      turnsLeft: rounds * seats,
      mover: 0,
      shifted: false,
      // Whoever moves first takes the first objective about three times in four. Half a turn splits that chance.
      ...(fair && seats > 1 && { shiftOnly: true }),
    };
  },
  actions: { shift, move },
  triggers: [nextObjective],
  undo: "turn",
  key: ({ tiles, spare, pawns, objective, forbidden, scores, turnsLeft, mover, shifted, shiftOnly }) =>
    `${tiles.join("")}${spare}${pawns} ${objective} ${forbidden} ${scores} ${turnsLeft} ${mover}${shifted ? "+" : shiftOnly ? "-" : ""}`,
  evaluate,
  features,
});
