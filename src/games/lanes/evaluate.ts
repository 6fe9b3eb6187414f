import type { Seat } from "knockon";
import { factsOf } from "./cards.ts";
import { opponentOf } from "./field.ts";
import type { State } from "./state.ts";

/** What a seat has, in rough points of energy. */
function worth(state: State, seat: Seat): number {
  // The last points of hull count for more than the first.
  let total = 7 * Math.sqrt(state.ships[seat].hull) + 0.8 * state.hands[seat].length;
  for (const { owner, card, attack, hull, ready } of state.drones)
    if (owner === seat) total += 0.5 * (1 + factsOf(card).cost + attack + hull) + (ready ? 0.1 : 0);
  for (const { owner, card } of state.mines) if (owner === seat) total += 1 + factsOf(card).cost;
  for (const { owner, card } of state.fuses) if (owner === seat) total += 1 + factsOf(card).cost;
  return total;
}

export const evaluate = (state: State, seat: Seat): number => worth(state, seat) - worth(state, opponentOf(seat));
