import { canSample, type Result } from "knockon";
import { useClient, useMatch } from "knockon/react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { Toast } from "../shell/toast.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { Button, Confirm, download, Icon } from "../ui/index.ts";

export interface ActionsProps {
  replayPath?: string;
  /** Whether its record can be had. By default, once the match is over. */
  recorded?: boolean;
  /** Left out, no rematch is offered. */
  onRematch?(): Promise<Result<unknown>> | undefined;
  /** More that the viewer can do in this kind of match. */
  children?: ReactNode;
}

/** What a viewer can do off the board. The buttons follow the match, and stay put while the viewer looks back. */
export function Actions({
  replayPath,
  recorded,
  onRematch,
  hint,
  children,
}: ActionsProps & { hint: ReactNode }): ReactNode {
  const { kind, seat, outcome, canUndo, undo, resign, game } = useMatch();
  const { client, status, history, info } = useClient();
  const { attempt, busy, message } = useAttempt();
  const [resigning, setResigning] = useState(false);
  const [resultSeen, setResultSeen] = useState(false);
  const over = status === "over" && (resultSeen || !!outcome);
  if (over !== resultSeen) setResultSeen(over);
  const plays = kind !== "replay" && seat !== null && !over && !history.at(-1)?.situation.eliminated.includes(seat);

  async function saveRecord(): Promise<Result<unknown>> {
    const record = await client.record();
    if (record.ok) download(`${record.value.game}.record.json`, `${JSON.stringify(record.value)}\n`);
    return record;
  }

  return (
    <div className="match-actions">
      {message && <Toast tone="bad" text={message} />}
      {plays && hint}
      {plays && (canUndo || game?.undo) && (
        <Button className="quiet" icon="undo" disabled={!canUndo} onClick={() => undo()}>
          <span className="wide-only">Undo</span>
        </Button>
      )}
      {plays && (
        <Button className="quiet" icon="flag" onClick={() => setResigning(true)}>
          <span className="wide-only">Resign</span>
        </Button>
      )}
      {over && onRematch && (
        <Button className="primary" disabled={busy} onClick={() => attempt(onRematch)}>
          {info?.rematch ? "Go to rematch" : "Rematch"}
        </Button>
      )}
      {over && replayPath && (
        <Link className="button" href={replayPath}>
          <Icon name="again" />
          <span className="wide-only">Replay</span>
        </Link>
      )}
      {over && replayPath && game && canSample(game) && (
        <Link className="button" href={`${replayPath}?review`}>
          <Icon name="chart" />
          <span className="wide-only">Review</span>
        </Link>
      )}
      {children}
      {(recorded ?? over) && (
        <Button icon="download" onClick={() => attempt(saveRecord)}>
          <span className="wide-only">Record</span>
        </Button>
      )}
      {plays && resigning && (
        <Confirm
          title="Resign this match?"
          yes="Yes, resign"
          no="Play on"
          onYes={resign}
          onClose={() => setResigning(false)}
        />
      )}
    </div>
  );
}
