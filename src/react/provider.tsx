// The React context behind every hook: one client, its step player, and the state that components share.
import { type Game, type Id, KnockonError, type Preview } from "knockon";
import { createContext, type ReactNode, useContext, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type { ClientState, MatchClient } from "../client/client.ts";
import { createPlayer } from "../client/player/player.ts";
import type { Player, PlayerSettings, PlayerState } from "../client/player/types.ts";
import { makeStore } from "../client/store.ts";
import { type DraftStore, makeDraftStore } from "./draft-store.ts";
import { useLayoutEffect } from "./layout-effect.ts";
import type { Suggestion } from "./suggestion.ts";

export interface Screen<G extends Game = Game> {
  readonly client: MatchClient<G>;
  readonly player: Player<G>;
  /** The previews that components are showing, the latest last. */
  readonly previews: ReturnType<typeof makeStore<{ list: readonly Preview[] }>>;
  /** A suggestion, and the view that it was made for. */
  readonly suggested: ReturnType<typeof makeStore<{ view: unknown; suggestion: Suggestion | null }>>;
  readonly drafts: DraftStore;
  readonly newest: ClientState<G>;
  readonly shown: PlayerState<G>;
}

export type Highlight = readonly [id: Id | null, set: (id: Id | null) => void];

const ScreenContext = createContext<Screen | null>(null);
const HighlightContext = createContext<Highlight>([null, () => {}]);

export interface MatchProviderProps {
  /** The provider does not close it. */
  readonly client: MatchClient;
  /** The player's first settings. `reducedMotion` is by default the system's. */
  readonly settings?: Partial<PlayerSettings>;
  /** Shown in place of the children until there is a view. It may call `useClient`. */
  readonly fallback?: ReactNode;
  readonly children?: ReactNode;
}

/** Plays a client's steps, and gives the hooks below it their match. */
export function MatchProvider({ client, settings, fallback, children }: MatchProviderProps): ReactNode {
  const player = useMemo(() => {
    const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches ?? false;
    return createPlayer(client, { reducedMotion, ...settings });
  }, [client]);
  const shown = useSyncExternalStore(player.subscribe, player.get, player.get);
  const newest = useSyncExternalStore(client.subscribe, client.get, client.get);
  const [previews] = useState(() => makeStore<{ list: readonly Preview[] }>({ list: [] }));
  const [suggested] = useState<Screen["suggested"]>(() => makeStore({ view: null, suggestion: null }));
  const drafts = useMemo(() => makeDraftStore(client), [client]);
  const screen = useMemo(
    () => ({ client, player, previews, suggested, drafts, newest, shown }),
    [client, player, previews, suggested, drafts, newest, shown],
  );
  const [id, setId] = useState<Id | null>(null);
  const highlight = useMemo(() => [id, setId] as const, [id]);

  // A parent's layout effect runs after its children's, so by then the board has drawn this state.
  const drawn = useRef({ position: shown.position, wake: () => {} });
  useLayoutEffect(() => {
    drawn.current.position = shown.position;
    drawn.current.wake();
  }, [shown.position]);
  useLayoutEffect(
    () =>
      player.on("render", () => {
        if (drawn.current.position === player.get().position) return undefined;
        return new Promise<void>((resolve) => {
          drawn.current.wake = resolve;
        });
      }),
    [player],
  );

  return (
    <ScreenContext.Provider value={screen}>
      <HighlightContext.Provider value={highlight}>{shown.situation ? children : fallback}</HighlightContext.Provider>
    </ScreenContext.Provider>
  );
}

export function useScreen<G extends Game>(): Screen<G> {
  const screen = useContext(ScreenContext);
  if (!screen) throw new KnockonError("misuse", "Knockon's hooks work only inside a <MatchProvider>.");
  return screen as Screen<G>;
}

/** The piece that the log or the board is pointing at, by its reactor's id, and a function to change it. */
export function useHighlight(): Highlight {
  return useContext(HighlightContext);
}
