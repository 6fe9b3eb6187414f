import type { Result } from "knockon";
import { useClient, useMatch } from "knockon/react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useAttempt } from "../shell/use-attempt.tsx";
import { Button, download } from "../ui/index.ts";

export interface ActionsProps {
  replayPath?: string;
  /** Whether its record can be had. By default, once the match is over. */
  recorded?: boolean;
  /** Left out, no rematch is offered. */
  onRematch?(): Promise<Result<unknown>> | undefined;
  /** More that the viewer can do in this kind of match. */
  children?: ReactNode;
}

/** What a viewer can do off the board. */
export function Actions({ replayPath, recorded, onRematch, children }: ActionsProps): ReactNode {
  const { kind, seat, outcome, eliminated, canUndo, undo, resign, rematchId, error, game } = useMatch();
  const { client } = useClient();
  const { attempt, busy, failure } = useAttempt();
  const [resigning, setResigning] = useState(false);
  const plays = kind !== "replay" && seat !== null && !outcome && !eliminated.includes(seat);

  async function saveRecord(): Promise<Result<unknown>> {
    const record = await client.record();
    if (record.ok) download(`${record.value.game}.record.json`, `${JSON.stringify(record.value)}\n`);
    return record;
  }

  return (
    <div className="match-actions">
      {error && (
        <p className="notice bad" role="alert">
          {error.message}
        </p>
      )}
      {failure}
      {plays && resigning ? (
        <>
          <Button
            className="danger"
            icon="flag"
            autoFocus
            onClick={() => attempt(resign).then(() => setResigning(false))}
          >
            Yes, resign
          </Button>
          <Button onClick={() => setResigning(false)}>Play on</Button>
        </>
      ) : (
        <>
          {plays && (canUndo || game?.undo) && (
            <Button className="quiet" icon="undo" disabled={!canUndo} onClick={() => attempt(undo)}>
              Undo
            </Button>
          )}
          {plays && (
            <Button className="quiet" icon="flag" onClick={() => setResigning(true)}>
              Resign
            </Button>
          )}
          {outcome && onRematch && (
            <Button className="primary" icon="again" disabled={busy} onClick={() => attempt(onRematch)}>
              {rematchId ? "Go to rematch" : "Rematch"}
            </Button>
          )}
          {outcome && replayPath && (
            <Link className="button" href={replayPath}>
              Replay
            </Link>
          )}
          {children}
          {(recorded ?? outcome) && (
            <Button icon="download" onClick={() => attempt(saveRecord)}>
              Record
            </Button>
          )}
        </>
      )}
    </div>
  );
}
