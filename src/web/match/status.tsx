import type { Seat } from "knockon";
import { type ShownMatch, useMatch, usePlayer, useStep } from "knockon/react";
import type { ReactNode } from "react";
import { listOf } from "../words.ts";
import { useBoard } from "./board-context.tsx";
import { stepBefore } from "./positions.ts";

const CONNECTIONS = {
  open: ["good", "Connected"],
  connecting: ["warn", "Connecting"],
  reconnecting: ["warn", "Reconnecting"],
  closed: ["bad", "Disconnected"],
};

/** The viewer's seat, unless the screen is shared or only wrapped. */
export function ownSeat({ kind, seat, seats }: ShownMatch): Seat | null {
  const shared = kind === "local" && seats.filter(({ bot }) => !bot).length > 1;
  return shared || kind === "replay" ? null : seat;
}

export function Status({ title }: { title: string }): ReactNode {
  const match = useMatch();
  const { step, coming, position } = useStep();
  const { history, paused } = usePlayer();
  const { seatName, describeStep } = useBoard();
  const { kind, connection } = match;
  const [tone, place] = kind === "online" ? CONNECTIONS[connection] : ["", kind === "local" ? "This device" : "Replay"];
  const actor = coming?.seat ?? history[match.version - history[0].version].steps[0]?.seat;
  const waits = paused && !match.caughtUp && kind !== "replay";
  return (
    <header className="status">
      <h1 className="eyebrow">{title}</h1>
      <span className={`badge ${tone}`} aria-live="polite">
        {place}
        {match.spectators > 0 && connection === "open" && ` · ${match.spectators} watching`}
      </span>
      <p className="status-headline" role="status">
        {waits ? "Paused" : headline(match, actor, seatName)}
      </p>
      <p className="status-step muted small" aria-live="polite">
        {step && position && describeStep(step, stepBefore(history, position)?.stateAfter)}
      </p>
    </header>
  );
}

function headline(match: ShownMatch, actor: Seat | undefined, seatName: (seat: Seat) => string): string {
  const { outcome, active, seats, choice } = match;
  const own = ownSeat(match);
  if (outcome) {
    const { winners } = outcome;
    if (seats.length === 1 && outcome.scores) return `Final score: ${outcome.scores[0]}`;
    if (winners.length === 0) return seats.length === 1 ? "The match is over" : "It is a draw";
    const names = winners.map((seat) => (seat === own ? "You" : seatName(seat)));
    return `${listOf(names)} ${winners.length > 1 || winners[0] === own ? "win" : "wins"}`;
  }
  if (active.length === 0)
    return actor === undefined ? "Setting up" : `${actor === own ? "You" : seatName(actor)} played`;
  if (match.pending && match.connection !== "open") return "Waiting to send";
  if (own !== null && active.includes(own)) return choice ? "Your choice" : "Your turn";
  if (active.length > 1) return `Waiting for ${active.length} seats`;
  return `${seatName(active[0])} ${seats[active[0]].thinking ? "is thinking" : choice ? "to choose" : "to play"}`;
}
