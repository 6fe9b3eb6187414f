import type { Action, Seat } from "knockon";

/** The first of these seats that has a legal action, with its actions. In a simultaneous turn some may have none. */
export function nextToAct(seats: readonly Seat[], legalFor: (seat: Seat) => Action[]): [Seat | undefined, Action[]] {
  for (const seat of seats) {
    const legal = legalFor(seat);
    if (legal.length > 0) return [seat, legal];
  }
  return [undefined, []];
}
