import type { Seat } from "knockon";
import { useMatch } from "knockon/react";
import { useBoard } from "../match/board-context.tsx";
import { listOf } from "../words.ts";

/** Seats that win together have one line in the graph, in the colour of the first. */
export interface Team {
  readonly seats: readonly Seat[];
  readonly name: string;
}

export function useTeams(): Team[] {
  const { game, seats } = useMatch();
  const { seatName } = useBoard();
  const teams = new Map<number, Seat[]>();
  for (const seat of seats.keys()) {
    const team = game?.team?.(seat, seats.length) ?? seat;
    teams.set(team, [...(teams.get(team) ?? []), seat]);
  }
  return [...teams.values()].map((members) => ({ seats: members, name: listOf(members.map((one) => seatName(one))) }));
}

export const chanceOf = ({ seats }: Team, chances: readonly number[]): number =>
  Math.max(...seats.map((seat) => chances[seat]));

export const percent = (chance: number): string => `${Math.round(100 * chance)}%`;
