import { useClocks, useMatch } from "knockon/react";
import type { ReactNode } from "react";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { useBoard } from "./board-context.tsx";
import { ownSeat } from "./status.tsx";

const FALLBACKS: Record<string, string> = {
  timeout: "ran out of time",
  error: "failed",
  illegal: "chose an illegal action",
  "no-answer": "gave no answer",
  memory: "ran out of memory",
  exit: "stopped",
  load: "could not be loaded",
};

export function Seats(): ReactNode {
  const match = useMatch();
  const { seatName, describeSeat } = useBoard();
  const { kind, seats, active, eliminated, outcome, view } = match;
  const notices = seats.flatMap(({ fallback, bot }, seat) => {
    if (!fallback || (bot && outcome)) return [];
    const cause = `${seatName(seat)} ${FALLBACKS[fallback] ?? "failed"}`;
    if (eliminated.includes(seat) || outcome) return `${cause}.`;
    return `${cause}, so ${bot ? "a fallback" : "a random action"} was played.`;
  });
  return (
    <>
      <ul className="seats plain-list">
        {[...seats.entries()].map(([seat, { bot, name, present, thinking, fallback }]) => (
          <li key={seat} data-seat={seat % 8} aria-current={active.includes(seat)}>
            <SeatDisc seat={seat} kind={bot ? "bot" : name === null ? "free" : "person"} />
            <span className="seat-text">
              <span className="seat-name">
                <bdi>{seatName(seat)}</bdi>
                {seat === ownSeat(match) && <span className="badge">You</span>}
                {outcome?.winners.includes(seat) && <span className="badge good">Won</span>}
                {eliminated.includes(seat) && <span className="badge">Out</span>}
                {kind === "online" && !bot && !present && !outcome && <span className="badge warn">Away</span>}
                {fallback && (!bot || !outcome) && (
                  <span className="badge warn fallback">{bot ? "Fell back" : "Timed out"}</span>
                )}
                {thinking && <span className="thinking" role="img" aria-label="Thinking" />}
              </span>
              <span className="seat-note muted">{describeSeat(view, seat) ?? outcome?.scores?.[seat]}</span>
            </span>
            {!outcome && <Clock seat={seat} />}
          </li>
        ))}
      </ul>
      {notices.map((text) => (
        <p key={text} className="notice warn fallback">
          {text}
        </p>
      ))}
    </>
  );
}

function Clock({ seat }: { seat: number }): ReactNode {
  const clock = useClocks()?.[seat];
  if (!clock) return null;
  const seconds = Math.ceil(clock.leftMs / 1000);
  const two = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return (
    <span className="clock" role="timer" data-running={clock.running} data-low={seconds <= 10}>
      {minutes}:{two(seconds)}
    </span>
  );
}
