import { KnockonError } from "knockon";
import { type ReactNode, useCallback } from "react";
import { navigate } from "wouter/use-browser-location";
import { openWatched } from "../authored/saved-match.ts";
import { loadScreen, rulesIn } from "../boards/load.ts";
import { MatchScreen } from "../match/screen.tsx";
import { Boundary } from "../shell/boundary.tsx";
import { Loading, Problem } from "../shell/page.tsx";
import { useLoaded } from "../shell/use-loaded.ts";
import { beginFromQuery, beginMatch } from "./begin.ts";
import { resume } from "./play.ts";
import { localMatches } from "./saved.ts";

interface LocalPageProps {
  game: string;
  /** Without one, the query says what match to begin. */
  id: string | undefined;
}

export default function LocalPage(props: LocalPageProps): ReactNode {
  return (
    <Boundary fallback={(error) => <Problem title="This match cannot be played" error={error} />}>
      <LocalMatch {...props} />
    </Boundary>
  );
}

function LocalMatch({ game: gameId, id }: LocalPageProps): ReactNode {
  const loaded = useLoaded(
    useCallback(
      async (signal: AbortSignal) => {
        const screen = await loadScreen(gameId);
        signal.throwIfAborted();
        const game = rulesIn(screen, gameId);
        if (id === undefined)
          return void navigate(beginFromQuery(game, new URLSearchParams(location.search)), { replace: true });
        const saved = localMatches.get(id);
        if (!saved)
          throw new KnockonError(
            "no-match",
            "A local match is kept only in the browser that began it, and this one has none by that name.",
          );
        const opened = (await openWatched(saved)) ?? { game, board: screen.board, saved };
        signal.throwIfAborted();
        return { ...opened, newest: game, client: resume(opened.game, opened.saved, signal) };
      },
      [gameId, id],
    ),
  );
  if (!loaded) return <Loading />;
  const { newest, board, saved, client } = loaded;
  // The seats move round by one, so that another begins.
  const rematch = (): undefined =>
    void navigate(beginMatch(newest, [...saved.seats.slice(1), saved.seats[0]], saved.record.options));
  return (
    <MatchScreen client={client} board={board} title={saved.title} replayPath={`/replay/${id}`} onRematch={rematch} />
  );
}
