import type { Result } from "knockon";
import { useMatch } from "knockon/react";
import { type ReactNode, useCallback, useState } from "react";
import { Link } from "wouter";
import { localMatches, localPath } from "../local/saved.ts";
import { useBoard } from "../match/board-context.tsx";
import { MatchScreen } from "../match/screen.tsx";
import { matchPath } from "../online/server.ts";
import { Boundary } from "../shell/boundary.tsx";
import { CardPage, Loading, Problem } from "../shell/page.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { useLoaded } from "../shell/use-loaded.ts";
import { Icon, IconButton } from "../ui/index.ts";
import { openMatch, openRecord, type Replay } from "./open.ts";
import { readRecord } from "./read-record.ts";
import "./replay.css";

export default function ReplayPage({ id }: { id: string | undefined }): ReactNode {
  return (
    <Boundary fallback={(error) => <Problem title="This match cannot be replayed" error={error} />}>
      {id === undefined ? <FromFile /> : <FromMatch id={id} />}
    </Boundary>
  );
}

function FromMatch({ id }: { id: string }): ReactNode {
  const replay = useLoaded(useCallback(() => openMatch(id), [id]));
  if (!replay) return <Loading />;
  const saved = localMatches.get(id);
  return (
    <Player replay={replay}>
      <Link className="button" href={saved ? localPath(saved) : matchPath(id)}>
        <Icon name="back" />
        <span className={replay.anySeat ? "wide-only" : ""}>Back to the match</span>
      </Link>
    </Player>
  );
}

function FromFile(): ReactNode {
  const [replay, setReplay] = useState<Replay | null>(null);
  const [dragging, setDragging] = useState(false);
  const { attempt, failure } = useAttempt();
  if (replay)
    return (
      <Player replay={replay}>
        <IconButton icon="close" label="Close this record" className="" onClick={() => setReplay(null)} />
      </Player>
    );

  async function open(file: File): Promise<Result<unknown>> {
    const record = await readRecord(file);
    try {
      if (record.ok) setReplay(await openRecord(record.value));
    } catch (error) {
      throw new Error(`${file.name}: ${(error as Error).message}`);
    }
    return record;
  }

  // The input covers the whole zone, so the browser itself takes a dropped file.
  return (
    <CardPage title="Replay a record">
      <p className="muted">A record holds a whole match. Step through it from any seat, and see what set off what.</p>
      <label className="drop-zone" data-dragging={dragging}>
        <Icon name="upload" />
        <strong>Choose a record file</strong>
        <span className="muted small">or drop it here</span>
        <input
          type="file"
          onDragEnter={() => setDragging(true)}
          onDragLeave={() => setDragging(false)}
          onDrop={() => setDragging(false)}
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) void attempt(() => open(file));
            // Otherwise the same file, once mended, could not be chosen again.
            target.value = "";
          }}
        />
      </label>
      {failure}
      <p className="muted small">Every finished match offers its record, and can be replayed from its own page.</p>
    </CardPage>
  );
}

function Player({ replay: { anySeat, ...screen }, children }: { replay: Replay; children?: ReactNode }): ReactNode {
  return (
    <MatchScreen {...screen} recorded={anySeat}>
      {anySeat && <Viewer />}
      {children}
    </MatchScreen>
  );
}

function Viewer(): ReactNode {
  const { seat, seats, viewAs } = useMatch();
  const { seatName } = useBoard();
  return (
    <select
      className="input viewer"
      aria-label="View as"
      value={seat ?? ""}
      onChange={({ target }) => viewAs(target.value ? Number(target.value) : null)}
    >
      <option value="">View as a spectator</option>
      {[...seats.keys()].map((seat) => (
        <option key={seat} value={seat}>
          View as {seatName(seat)}
        </option>
      ))}
    </select>
  );
}
