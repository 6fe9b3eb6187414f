import type { Seat } from "knockon";
import { useDeadlines, useDraft, useMatch, usePlayer, useStep } from "knockon/react";
import type { ReactNode } from "react";
import { formatTime } from "../words.ts";
import { useBoard } from "./board-context.tsx";
import { describeResult, describeTurn, isShared, ownSeat } from "./headline.ts";
import { useOwnTime } from "./playback.ts";
import { stepBefore, updateAt } from "./positions.ts";

const CONNECTIONS = {
  open: ["good", "Connected"],
  connecting: ["warn", "Connecting"],
  reconnecting: ["warn", "Reconnecting"],
  closed: ["bad", "Disconnected"],
};

interface StatusProps {
  title: string;
  /** For a game whose rules the page may not have: the numbers of seats at which all are one team. */
  cooperativeAt: readonly number[] | undefined;
}

export function Status({ title, cooperativeAt }: StatusProps): ReactNode {
  const match = useMatch();
  const { step, coming, position } = useStep();
  const { history, paused } = usePlayer();
  const { seatName, describeStep } = useBoard();
  const { offers } = useDraft();
  const ownTime = useOwnTime();
  const { kind, connection, outcome, seats, seat, active, game, version } = match;
  const [tone, place] = kind === "online" ? CONNECTIONS[connection] : ["", kind === "local" ? "This device" : "Replay"];
  const update = updateAt(history, version);

  function headline(): string {
    if (paused && !match.caughtUp && kind !== "replay") {
      if (ownTime !== null) return "Paused: your time is running";
      const waitedFor = history.at(-1)?.situation.active.includes(ownSeat(match) as Seat);
      return waitedFor && kind === "online" ? "Paused: it is your turn" : "Paused";
    }
    if (!outcome) return describeTurn(match, coming?.seat ?? update?.steps[0]?.seat, seatName);
    const teams = new Set(seats.map((_, seat) => game?.team?.(seat, seats.length) ?? seat));
    return describeResult(match, outcome, teams.size === 1 || !!cooperativeAt?.includes(seats.length), seatName);
  }

  const mayAct = seat !== null && !active.includes(seat) && offers.some(({ anytime }) => anytime);
  return (
    <header className="status">
      <h1 className="eyebrow">{title}</h1>
      <span className={`badge ${tone}`} aria-live="polite">
        {place}
        {match.spectators > 0 && connection === "open" && ` · ${match.spectators} watching`}
      </span>
      <p className="status-headline" role="status">
        {headline()}
      </p>
      <p className="status-step muted small" aria-live="polite">
        {mayAct && <strong>{isShared(match) ? seatName(seat) : "You"} may act out of turn. </strong>}
        {step && position && describeStep(step, stepBefore(history, position)?.stateAfter, update)}
      </p>
      {!outcome && <Deadline />}
    </header>
  );
}

/** The time left to answer: the viewer's own question, or else the one that closes first. */
function Deadline(): ReactNode {
  const { seat } = useMatch();
  const all = useDeadlines();
  const deadline = all.find((one) => one.seat === seat) ?? all.toSorted((a, b) => a.leftMs - b.leftMs)[0];
  if (!deadline) return null;
  const { leftMs, withinMs } = deadline;
  return (
    <>
      <span
        className="deadline"
        role="timer"
        aria-label="Time left to answer"
        data-low={leftMs < Math.min(5000, withinMs / 2)}
      >
        {formatTime(leftMs)}
      </span>
      <span className="deadline-bar" style={{ scale: `${leftMs / withinMs} 1` }} />
    </>
  );
}
