// What the match page must tell the viewer apart from the play itself.
import { type Failure, RESIGN } from "knockon";
import { useClient, useLog, useMatch } from "knockon/react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Toast } from "../shell/toast.tsx";
import { useBoard } from "./board-context.tsx";

/** Why the viewer's last action was not taken. One that went unanswered is settled once the match is heard from. */
export function Refusal({ failure, onSettled }: { failure: Failure; onSettled(): void }): ReactNode {
  const { connection, history } = useClient();
  const first = useRef({ connection, history });
  const heardFrom = connection === "open" && (first.current.connection !== "open" || history !== first.current.history);
  useEffect(() => {
    if (connection !== "open") first.current.connection = connection;
    if (failure.code === "unconfirmed" && heardFrom) onSettled();
  });
  return <Toast tone="bad" className="refusal" text={failure.message} />;
}

const FALLBACKS: Record<string, string> = {
  timeout: "ran out of time",
  error: "failed",
  illegal: "chose an illegal action",
  "no-answer": "gave no answer",
  memory: "ran out of memory",
  exit: "stopped",
  load: "could not be loaded",
  "no-input": "resigned, since only a person can give the answer that the game asks for",
};

/** Tells of the client's errors, of actions that a seat did not choose, and of people who leave. */
export function Notices(): ReactNode {
  const { error, seats, outcome, kind, seat: own } = useMatch();
  const { departures, seatName } = useBoard();
  const log = useLog();
  const [earlier] = useState(departures.length);
  const left = departures.slice(earlier).at(-1);

  const fallbacks = [...seats.keys()].flatMap((seat) => {
    const { version = 0, steps = [], fallback } = log.findLast(({ steps }) => steps[0]?.seat === seat) ?? {};
    if (!fallback || fallback === "deadline" || kind === "replay") return [];
    const cause = `${seatName(seat, version)} ${FALLBACKS[fallback] ?? "failed"}`;
    if (steps[0].action?.type === RESIGN.type) return { key: version, text: `${cause}.` };
    const byBot = seats[seat].bot && seatName(seat, version) === seatName(seat);
    const played = byBot ? "a fallback was played" : `an action was played for ${seat === own ? "you" : "them"}`;
    return outcome ? [] : { key: version, text: `${cause}, so ${played}.` };
  });
  return (
    <>
      {error && <Toast tone="bad" text={error.message} />}
      {fallbacks.map(({ key, text }) => (
        <Toast key={key} tone="warn" text={text} />
      ))}
      {left && (
        <Toast
          tone="warn"
          text={`${left.name} left the match.${seats[left.seat].bot ? ` ${seatName(left.seat)} plays on in that seat.` : ""}`}
        />
      )}
    </>
  );
}
