import type { Game } from "./game.ts";

/** Whether no seat has a rival: there is one seat, or all are one team. */
export function isCooperative(game: Pick<Game, "team">, seats: number): boolean {
  return new Set(Array.from({ length: seats }, (_, seat) => game.team?.(seat, seats) ?? seat)).size === 1;
}
