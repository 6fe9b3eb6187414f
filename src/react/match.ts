// Hooks for the state of a match: as the screen shows it, as the client knows it, and its clocks.
import { type ActionOf, type Game, KnockonError, type Situation, type ViewOf } from "knockon";
import { useCallback, useEffect, useMemo, useReducer } from "react";
import { type ClientState, type MatchClient, NONE, type Occupant } from "../client/client.ts";
import { fail } from "../core/internal.ts";
import type { Deadline } from "../protocol/messages.ts";
import { seatNames } from "./names.ts";
import { useScreen } from "./provider.tsx";

/** The match as the screen should show it now: nothing in it comes from a step that has yet to play. */
export interface ShownMatch<G extends Game = Game>
  extends Omit<Situation<ViewOf<G>>, "seats" | "engine">,
    Pick<ClientState<G>, "connection" | "error" | "chat" | "canUndo" | "pending" | "handover" | "spectators">,
    Pick<MatchClient<G>, "kind" | "game" | "submit" | "undo" | "resign" | "say" | "rematch" | "viewAs"> {
  /** Every seat has a name of its own: those that share one get their seat's number after it, from 1. */
  readonly seats: readonly (Occupant & { readonly name: string; readonly thinking: boolean })[];
  readonly legalActions: readonly ActionOf<G>[];
  /** The id of the online match that follows this one, once someone has asked for it. */
  readonly rematchId: string | null;
  readonly version: number;
  /** Whether every step has been shown. Until then there are no legal actions. */
  readonly caughtUp: boolean;
  /** Whether the viewer may be helped: in local play, and online if every other seat is a bot. */
  readonly mayHint?: boolean;
}

/** The client's `submit`, for as long as the screen shows the newest version. */
export function useSubmit<G extends Game = Game>(): MatchClient<G>["submit"] {
  const { client, player } = useScreen<G>();
  // A second click may come before React has taken the first one's buttons away.
  return useCallback(
    async (action: ActionOf<G>) =>
      player.get().caughtUp && !client.get().pending
        ? client.submit(action)
        : fail("not-caught-up", "Wait until the screen has caught up with the match."),
    [client, player],
  );
}

export function useMatch<G extends Game = Game>(): ShownMatch<G> {
  const { client, newest, shown } = useScreen<G>();
  const submit = useSubmit<G>();
  return useMemo(() => {
    const { situation, position, view } = shown;
    if (!situation || !position)
      throw new KnockonError("misuse", "There is no view yet. In a fallback, call useClient.");
    const { kind, game, undo, resign, say, rematch, viewAs } = client;
    const { engine: _, ...flow } = situation;
    const caughtUp = shown.caughtUp && shown.history === newest.history;
    const later = shown.history.slice(position.version - shown.history[0].version + 1);
    const thinks = caughtUp && kind !== "replay";
    const names = seatNames(newest.seats);
    const isAlone = newest.seats.every(({ bot }, seat) => seat === flow.seat || bot !== null);
    return {
      ...flow,
      ...{ kind, game, submit, undo, resign, say, rematch, viewAs },
      view: view as ViewOf<G>,
      version: position.version,
      caughtUp,
      mayHint: flow.seat !== null && (kind === "local" || (kind === "online" && isAlone)),
      seats: newest.seats.map((occupant, seat) => ({
        ...occupant,
        name: names[seat],
        fallback: later.some(({ steps }) => steps[0]?.seat === seat) ? null : occupant.fallback,
        thinking: thinks && occupant.bot !== null && flow.active.includes(seat),
      })),
      get legalActions() {
        return caughtUp && client.get().history === shown.history ? client.legalActions() : NONE;
      },
      pending: newest.pending,
      spectators: newest.spectators,
      canUndo: caughtUp && newest.canUndo,
      handover: caughtUp ? newest.handover : null,
      rematchId: flow.outcome ? (newest.info?.rematch ?? null) : null,
      connection: newest.connection,
      error: newest.error,
      chat: newest.chat,
    };
  }, [client, newest, shown, submit]);
}

/** The client and its newest state, which runs ahead of the screen. For waiting rooms, not for boards. */
export function useClient<G extends Game = Game>(): ClientState<G> & { readonly client: MatchClient<G> } {
  const { client, newest } = useScreen<G>();
  return { ...newest, client };
}

/** Each seat's time, or null in a match with no clock. The component draws again as a clock runs down. */
export function useClocks(everyMs = 200): { readonly leftMs: number; readonly running: boolean }[] | null {
  const { clocks } = useScreen().newest;
  useTicks(!!clocks?.some(({ since }) => since !== null), everyMs);
  return (
    clocks?.map(({ leftMs, since }) => ({
      leftMs: Math.max(0, since === null ? leftMs : leftMs - (Date.now() - since)),
      running: since !== null,
    })) ?? null
  );
}

/** The open questions with a deadline that the viewer may know of. The component draws again as the time runs down. */
export function useDeadlines(everyMs = 200): Deadline[] {
  const { deadlines = NONE } = useScreen().newest;
  useTicks(deadlines.length > 0, everyMs);
  return deadlines.map(({ since, leftMs, ...rest }) => ({
    ...rest,
    leftMs: Math.max(0, leftMs - (Date.now() - since)),
  }));
}

function useTicks(ticking: boolean, everyMs: number): void {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(tick, everyMs);
    return () => clearInterval(timer);
  }, [ticking, everyMs]);
}
