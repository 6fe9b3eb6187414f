// The classic game, which the tutorial prints whole, with the swap rule added as an option.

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

const rules = rulebook<ConnectFourState, ConnectFourEvent>();
const { key, evaluate } = classic as Required<typeof classic>;
const { choices, apply } = classic.actions.drop as Required<ActionRule<ClassicState, ConnectFourEvent, number>>;

/** One of `choices` at random. A playout spends a quarter of its time on that list, which this does without. */
function pick({ heights, rows, swap }: ConnectFourState, seat: Seat, random: Random): number | undefined {
  let open = 0;
  for (let column = 0; column < heights.length; column++) if (heights[column] < rows) open++;
  if (open === 0) return undefined;
  let place = random.int(swap === "open" && seat === 1 ? open + 1 : open);
  if (place === open) return SWAP;
  if (open < heights.length) for (let column = 0; column <= place; column++) if (heights[column] === rows) place++;
  return place;
}

/** The classic game sees to a disc that wins or fills its column. Any other is spared its search for a line. */
function drop(state: ConnectFourState, column: number, ctx: Context<ConnectFourEvent>): void {
  const { cells, heights, rows } = state;
  const { seat } = ctx;
  const row = heights[column];
  const cell = column * rows + row;
  if (row === rows - 1 || wouldConnect(state, cell, seat + 1)) {
    apply(state, column, ctx);
    return;
  }
  heights[column]++;
  cells[cell] = seat + 1;
  ctx.emit({ type: "dropped", seat, column, row });
  ctx.endTurn();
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
      choices: (state, seat) =>
        state.swap === "open" && seat === 1 ? [...choices(state, seat), SWAP] : choices(state, seat),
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
