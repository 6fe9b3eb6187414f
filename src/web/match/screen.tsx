import type { Failure } from "knockon";
import type { Departure, MatchClient } from "knockon/client";
import { MatchProvider, useMatch } from "knockon/react";
import { type ReactNode, useMemo, useState } from "react";
import type { BoardModule } from "../boards/contract.ts";
import { preferences } from "../preferences.ts";
import { HintButton, HintPanel, useHint } from "../review/hint.tsx";
import { ReviewProvider, type ReviewSource } from "../review/state.tsx";
import { Loading } from "../shell/page.tsx";
import { Actions, type ActionsProps } from "./actions.tsx";
import { BoardArea } from "./board-area.tsx";
import { BoardProvider } from "./board-context.tsx";
import { Controls } from "./controls.tsx";
import { HighlightProvider } from "./highlight.tsx";
import { Notices, Refusal } from "./notices.tsx";
import { usePlayback } from "./playback.ts";
import { PreviewPanel } from "./preview.tsx";
import { clientForScreen } from "./screen-client.ts";
import { Seats } from "./seats.tsx";
import { Handover, PassScreen, usePassing } from "./shared-screen.tsx";
import { SidePanel } from "./side-panel.tsx";
import { Status } from "./status.tsx";
import "./match.css";
import "./side-panel.css";
import "./seats.css";
import "../review/review.css";

interface LayoutProps extends ActionsProps {
  title: string;
  cooperativeAt?: readonly number[] | undefined;
}

interface MatchScreenProps extends LayoutProps {
  client: MatchClient;
  board: BoardModule;
  departures?: readonly Departure[] | undefined;
  /** Given for a replay. */
  review?: ReviewSource;
  /** Shown until the match has begun. */
  fallback?: ReactNode;
}

/** Everything around a board, for online, local and replayed matches alike. */
export function MatchScreen({
  client,
  board,
  departures,
  review,
  fallback = <Loading />,
  ...layout
}: MatchScreenProps): ReactNode {
  const { speed, reducedMotion } = preferences();
  const [refusal, setRefusal] = useState<Failure | null>(null);
  const wrapped = useMemo(() => clientForScreen(client, setRefusal), [client]);
  return (
    <MatchProvider client={wrapped} settings={{ speed, reducedMotion }} fallback={fallback}>
      <BoardProvider board={board} departures={departures}>
        <HighlightProvider>
          {review ? (
            <ReviewProvider source={review}>
              <Layout {...layout} />
            </ReviewProvider>
          ) : (
            <Layout {...layout} />
          )}
        </HighlightProvider>
      </BoardProvider>
      {refusal && <Refusal failure={refusal} onSettled={() => setRefusal(null)} />}
    </MatchProvider>
  );
}

function Layout({ title, cooperativeAt, ...actions }: LayoutProps): ReactNode {
  const { kind, version, outcome, caughtUp, pending, seat, active } = useMatch();
  const passing = usePassing();
  const setPaused = usePlayback();
  const hint = useHint();
  const acts = kind !== "replay" && !pending && seat !== null && active.includes(seat);
  const state = outcome ? "over" : !caughtUp ? "behind" : acts ? "your-turn" : "waiting";
  return (
    <div className="match" data-kind={kind} data-state={state} data-version={version}>
      <title>{`${state === "your-turn" ? "Your turn · " : ""}${title} · Knockon`}</title>
      <section className="match-table panel" aria-label="Match">
        <Status title={title} cooperativeAt={cooperativeAt} />
        <Seats />
      </section>
      <BoardArea>
        <Handover {...passing} />
      </BoardArea>
      <Controls setPaused={setPaused} />
      <Actions {...actions} hint={<HintButton {...hint} />}>
        <PassScreen {...passing} />
        {actions.children}
      </Actions>
      <div className="match-side-panel panel">
        <SidePanel />
        <HintPanel {...hint} />
        <PreviewPanel />
      </div>
      <Notices />
    </div>
  );
}
