import { KnockonError, type Result, unwrap } from "knockon";
import { connect, type GameInfo } from "knockon/client";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";
import { navigate } from "wouter/use-browser-location";
import { earlierFiles } from "../authored/server-index.ts";
import { loadScreen, type Screen } from "../boards/load.ts";
import { MatchScreen } from "../match/screen.tsx";
import { Boundary } from "../shell/boundary.tsx";
import { Loading, Problem } from "../shell/page.tsx";
import { useLoaded } from "../shell/use-loaded.ts";
import { watchStored } from "../storage.ts";
import { SeatActions } from "./seat-actions.tsx";
import { dropSeat, matchPath, matchTokens, server, takeRematch } from "./server.ts";
import { WaitingRoom } from "./waiting-room.tsx";

export default function OnlinePage({ id }: { id: string }): ReactNode {
  return (
    <Boundary fallback={(error) => <Problem title="This match cannot be opened" error={error} retry />}>
      <Loader id={id} />
    </Boundary>
  );
}

function Loader({ id }: { id: string }): ReactNode {
  const loaded = useLoaded(
    useCallback(async () => {
      const [match, games] = await Promise.all([server.match(id).then(unwrap), server.games().then(unwrap)]);
      const about = games.find((game) => game.id === match.game);
      if (!about) throw new KnockonError("no-game", `This server no longer has the game "${match.game}".`);
      const { game, board } = await loadScreen(match.game, (await earlierFiles({ match: id })) ?? match.gameVersion);
      return { about, board, game: game?.version === match.gameVersion ? game : null };
    }, [id]),
  );
  return loaded ? <OnlineMatch id={id} {...loaded} /> : <Loading />;
}

function OnlineMatch({ id, about, game, board }: Screen & { id: string; about: GameInfo }): ReactNode {
  const token = useSyncExternalStore(watchStored, () => matchTokens.get(id)?.token);
  const client = useLoaded(
    useCallback(
      async (signal: AbortSignal) => {
        const client = connect({ id, token, game });
        signal.addEventListener("abort", client.close);
        // A seat that was freed by the host, or left from another device, is watched from then on.
        client.subscribe(() => {
          if (token && client.get().error?.code === "bad-token") dropSeat(id);
        });
        return client;
      },
      [id, token, game],
    ),
  );
  if (!client) return <Loading />;

  async function rematch(): Promise<Result<unknown>> {
    const next = await takeRematch(id);
    // Someone whose seat in it has gone to another can still watch.
    const path = next.ok ? next.value : next.error.code === "seat-taken" && client?.get().info?.rematch;
    if (path) navigate(matchPath(path));
    return next;
  }

  const mayRematch = token || matchTokens.get(id)?.hostToken;
  return (
    <MatchScreen
      client={client}
      board={board}
      title={about.title}
      cooperativeAt={about.cooperative}
      replayPath={`/replay/${encodeURIComponent(id)}`}
      onRematch={mayRematch ? rematch : undefined}
      fallback={<WaitingRoom id={id} about={about} rules={board.rules} />}
    >
      <SeatActions id={id} about={about} />
    </MatchScreen>
  );
}
