import { useClocks, useMatch } from "knockon/react";
import type { ReactNode } from "react";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { formatTime } from "../words.ts";
import { useBoard } from "./board-context.tsx";
import { ownSeat } from "./headline.ts";

export function Seats(): ReactNode {
  const match = useMatch();
  const { seatName, describeSeat } = useBoard();
  const { kind, seats, active, eliminated, outcome, view } = match;
  return (
    <ul className="seats plain-list">
      {[...seats.entries()].map(([seat, { bot, name, present, thinking }]) => (
        <li key={seat} data-seat={seat % 8} aria-current={active.includes(seat)}>
          <SeatDisc seat={seat} kind={bot ? "bot" : name === null ? "free" : "person"} />
          <span className="seat-name">
            <bdi>{seatName(seat)}</bdi>
            {seat === ownSeat(match) && <span className="badge you">You</span>}
            {thinking && <span className="thinking" role="img" aria-label="Thinking" />}
          </span>
          <span className="seat-note">
            {outcome?.winners.includes(seat) && <span className="badge good">Won</span>}
            {eliminated.includes(seat) && <span className="badge">Out</span>}
            {kind === "online" && !bot && !present && !outcome && <span className="badge warn">Away</span>}
            <span className="muted">{describeSeat(view, seat) ?? outcome?.scores?.[seat]}</span>
          </span>
          {!outcome && <Clock seat={seat} />}
        </li>
      ))}
    </ul>
  );
}

function Clock({ seat }: { seat: number }): ReactNode {
  const clock = useClocks()?.[seat];
  if (!clock) return null;
  return (
    <span className="clock" role="timer" data-running={clock.running} data-low={clock.leftMs <= 10_000}>
      {formatTime(clock.leftMs)}
    </span>
  );
}
