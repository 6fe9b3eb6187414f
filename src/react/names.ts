import type { Occupant } from "../client/client.ts";

/** A name for each seat, no two alike. */
export const seatNames = (seats: readonly Occupant[]): string[] =>
  distinct(seats.map(({ name }, seat) => name ?? `Seat ${seat + 1}`));

// A numbered name may be one that somebody chose, hence the next round.
function distinct(names: string[]): string[] {
  const shared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return names.some(shared)
    ? distinct(names.map((name, seat) => (shared(name) ? `${name} ${seat + 1}` : name)))
    : names;
}
