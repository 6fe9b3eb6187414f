// Seat names for the screen, made unique by adding seat numbers.
import type { Occupant } from "../client/client.ts";

/** A name for each seat, no two alike. */
export const seatNames = (seats: readonly Occupant[]): string[] =>
  distinct(seats.map(({ name }, seat) => name ?? `Seat ${seat + 1}`));

// A numbered name may collide with one that somebody chose, so this repeats until all differ.
function distinct(names: string[]): string[] {
  const shared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return names.some(shared)
    ? distinct(names.map((name, seat) => (shared(name) ? `${name} ${seat + 1}` : name)))
    : names;
}
