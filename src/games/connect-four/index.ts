// The classic game, which the tutorial prints whole, with the swap rule added as an option, and tuned for search.

import { type ActionRule, type Context, type Random, rulebook, type Seat } from "knockon";
import * as z from "zod";
import { fairOption } from "../fair.ts";
import { readModelFile } from "../model-file.ts";
import { type ConnectFourState as ClassicState, connectFour as classic } from "./classic.ts";
import { wouldConnect } from "./lines.ts";

export interface ConnectFourState extends ClassicState {
  /** Only with `fair`: whether the second seat has taken over the first disc. It is "open" until that seat has acted. */
  swap?: "open" | "taken" | "declined";
}

/** With `swapped`, the disc lay there already and has become this seat's. */
export type ConnectFourEvent =
  { type: "dropped"; seat: Seat; column: number; row: number; swapped?: true } | { type: "connected"; cells: number[] };

/** The swap is an input of `drop`, so that the classic game has no second action to ask about at every turn. */
const SWAP = -1;
const GUESSES = 4;

const rules = rulebook<ConnectFourState, ConnectFourEvent>();
const { key, evaluate } = classic as Required<typeof classic>;
const classicDrop = classic.actions.drop as Required<ActionRule<ClassicState, ConnectFourEvent, number>>;

function choices(state: ConnectFourState, seat: Seat): readonly number[] {
  const columns = classicDrop.choices(state, seat);
  return state.swap === "open" && seat === 1 ? [...columns, SWAP] : columns;
}

/** One of `choices` at random. A playout would spend a quarter of its time on that list, so a few guesses come first. */
function pick(state: ConnectFourState, seat: Seat, random: Random): number | undefined {
  if (state.swap !== "open") {
    for (let guess = 0; guess < GUESSES; guess++) {
      const column = random.int(state.columns);
      if (state.heights[column] < state.rows) return column;
    }
  }
  const inputs = choices(state, seat);
  return inputs.length > 0 ? random.pick(inputs) : undefined;
}

/** The classic game sees to a disc that wins. Any other is spared its search for a line. */
function drop(state: ConnectFourState, column: number, ctx: Context<ConnectFourEvent>): void {
  const { cells, heights, rows } = state;
  const { seat } = ctx;
  const row = heights[column];
  const cell = column * rows + row;
  if (wouldConnect(state, cell, seat + 1)) {
    classicDrop.apply(state, column, ctx);
    return;
  }
  heights[column]++;
  cells[cell] = seat + 1;
  ctx.emit({ type: "dropped", seat, column, row });
  if (row === rows - 1 && !cells.includes(0)) ctx.endGame({ winners: [] });
  else ctx.endTurn();
}

export const connectFour = rules.game({
  id: classic.id,
  title: "Connect Four",
  version: classic.version,
  seats: classic.seats,
  model: async () => readModelFile(new URL("./model.json", import.meta.url)),
  options: z.strictObject({
    columns: z.int().min(4).max(12).default(7),
    rows: z.int().min(4).max(12).default(6),
    fair: fairOption("The second seat may take over the first disc, instead of dropping one."),
  }),
  setup: (ctx): ConnectFourState => (ctx.options.fair ? { ...classic.setup(ctx), swap: "open" } : classic.setup(ctx)),
  actions: {
    drop: rules.action<number>({
      choices,
      pick,
      label: (_state, column) => (column === SWAP ? "swap" : "drop"),
      apply(state, column, ctx) {
        if (state.swap === "open" && ctx.seat === 1) state.swap = column === SWAP ? "taken" : "declined";
        if (column !== SWAP) return drop(state, column, ctx);
        const first = state.heights.indexOf(1);
        state.cells[first * state.rows] = ctx.seat + 1;
        ctx.emit({ type: "dropped", seat: ctx.seat, column: first, row: 0, swapped: true });
        ctx.endTurn();
      },
    }),
  },
  // After a swap, the same discs mean that the other seat is to play.
  key: (state) => (state.swap === "taken" ? `${key(state)}swapped` : key(state)),
  evaluate,
});
