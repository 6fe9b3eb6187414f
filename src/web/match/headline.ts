// The status line's main text: the result, or who is to act.
import type { Outcome, Seat } from "knockon";
import type { ShownMatch } from "knockon/react";
import { listOf } from "../words.ts";

/** Of the names that follow "Waiting for". With more, the line would be cut in the first name. */
const MOST_LETTERS = 21;

type SeatName = (seat: Seat) => string;

/** Whether several people take turns at this screen. */
export const isShared = ({ kind, seats }: ShownMatch): boolean =>
  kind === "local" && seats.filter(({ bot }) => !bot).length > 1;

/** The viewer's seat, unless the screen is shared or only watched. */
export const ownSeat = (match: ShownMatch): Seat | null =>
  isShared(match) || match.kind === "replay" ? null : match.seat;

/** `together`: all seats are one team, or there is only one. */
export function describeResult(
  match: ShownMatch,
  { winners, scores }: Outcome,
  together: boolean,
  seatName: SeatName,
): string {
  const own = ownSeat(match);
  if (together) {
    const who = own !== null || isShared(match) ? "You" : match.seats.length === 1 ? seatName(0) : "The team";
    return `${who} ${winners.length > 0 ? "won" : "lost"}${scores ? `, with a score of ${scores[own ?? 0]}` : ""}`;
  }
  if (winners.length === 0) return "It is a draw";
  const names = winners.map((seat) => (seat === own ? "You" : seatName(seat)));
  return `${listOf(names)} ${winners.length > 1 || winners[0] === own ? "win" : "wins"}`;
}

/** `actor` took the action whose steps are playing. */
export function describeTurn(match: ShownMatch, actor: Seat | undefined, seatName: SeatName): string {
  const { active, seats, choice } = match;
  const own = ownSeat(match);
  if (active.length === 0)
    return actor === undefined ? "Setting up" : `${actor === own ? "You" : seatName(actor)} played`;
  if (match.pending && match.connection !== "open") return "Waiting to send";
  if (own !== null && active.includes(own)) return choice?.seat === own ? "Your choice" : "Your turn";
  const names = listOf(active.map((seat) => seatName(seat)));
  if (active.length > 1)
    return `Waiting for ${active.length > 2 || names.length > MOST_LETTERS ? `${active.length} players` : names}`;
  const [seat] = active;
  return `${seatName(seat)} ${seats[seat].thinking ? "is thinking" : choice?.seat === seat ? "to choose" : "to play"}`;
}
