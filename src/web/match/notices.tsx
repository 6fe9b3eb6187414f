// What the match page must tell the viewer apart from the play itself.
import type { Failure } from "knockon";
import { useClient, useMatch } from "knockon/react";
import { type ReactNode, useEffect, useRef } from "react";
import { Toast } from "../shell/toast.tsx";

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
};

export function Notices(): ReactNode {
  const { error, seats, outcome } = useMatch();
  const failedBots = seats.flatMap(({ name, bot, fallback }) =>
    bot && fallback && !outcome ? `${name} ${FALLBACKS[fallback] ?? "failed"}, so a fallback was played.` : [],
  );
  return (
    <>
      {error && <Toast tone="bad" text={error.message} />}
      {failedBots.length > 0 && <Toast tone="warn" text={failedBots.join(" ")} />}
    </>
  );
}
