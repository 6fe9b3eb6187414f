import type { MatchClient } from "knockon/client";
import { MatchProvider, useMatch, usePlayer } from "knockon/react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { BoardModule } from "../boards/contract.ts";
import { preferences, usePreferences } from "../preferences.ts";
import { Loading } from "../shell/page.tsx";
import { IconButton } from "../ui/index.ts";
import { Actions, type ActionsProps } from "./actions.tsx";
import { BoardArea } from "./board-area.tsx";
import { BoardProvider } from "./board-context.tsx";
import { withBotNames } from "./bot-names.ts";
import { Controls } from "./controls.tsx";
import { HighlightProvider } from "./highlight.tsx";
import { PreviewPanel } from "./preview.tsx";
import { Seats } from "./seats.tsx";
import { SidePanel } from "./side-panel.tsx";
import { Status } from "./status.tsx";
import "./match.css";
import "./side-panel.css";
import "./seats.css";

interface LayoutProps extends ActionsProps {
  title: string;
}

interface MatchScreenProps extends LayoutProps {
  client: MatchClient;
  board: BoardModule;
  /** Shown until the match has begun. */
  fallback?: ReactNode;
}

/** Everything around a board, for online, local and replayed matches alike. */
export function MatchScreen({ client, board, fallback = <Loading />, ...layout }: MatchScreenProps): ReactNode {
  const { speed, reducedMotion } = preferences();
  const [refusal, setRefusal] = useState<string | null>(null);
  const wrapped = useMemo(
    (): MatchClient => ({
      ...client,
      get: withBotNames(client.get),
      // Whatever board submits an action, its refusal is shown here.
      async submit(action) {
        const result = await client.submit(action);
        setRefusal(result.ok ? null : result.error.message);
        return result;
      },
    }),
    [client],
  );
  return (
    <MatchProvider client={wrapped} settings={{ speed, reducedMotion }} fallback={fallback}>
      <BoardProvider board={board}>
        <HighlightProvider>
          <Layout {...layout} />
        </HighlightProvider>
      </BoardProvider>
      {refusal && (
        <div className="refusal notice bad" role="alert">
          <span className="grow">{refusal}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => setRefusal(null)} />
        </div>
      )}
    </MatchProvider>
  );
}

function Layout({ title, ...actions }: LayoutProps): ReactNode {
  const { kind, version, outcome, caughtUp, pending, seat, active } = useMatch();
  const { set } = usePlayer();
  const { speed, reducedMotion } = usePreferences();
  useEffect(() => set({ speed, reducedMotion }), [set, speed, reducedMotion]);
  const acts = kind !== "replay" && !pending && seat !== null && active.includes(seat);
  const state = outcome ? "over" : !caughtUp ? "behind" : acts ? "your-turn" : "waiting";
  return (
    <div className="match" data-kind={kind} data-state={state} data-version={version}>
      <title>{`${state === "your-turn" ? "Your turn · " : ""}${title} · Knockon`}</title>
      <section className="match-table panel" aria-label="Match">
        <Status title={title} />
        <Seats />
      </section>
      <BoardArea />
      <Actions {...actions} />
      <Controls />
      <div className="match-side-panel panel">
        <SidePanel />
        <PreviewPanel />
      </div>
    </div>
  );
}
