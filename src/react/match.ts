import { useEffect, useMemo, useReducer } from "react";
import { type ClientState, type MatchClient, NONE, type Occupant } from "../client/client.ts";
import type { ActionOf, Game, ViewEventOf, ViewOf } from "../core/game.ts";
import { type Preview, preview } from "../core/preview.ts";
import { KnockonError } from "../core/result.ts";
import { canSample, type Situation } from "../core/situation.ts";
import { useScreen } from "./provider.tsx";

/** The match as the screen should show it now: nothing in it comes from a step that has yet to play. */
export interface ShownMatch<G extends Game = Game>
  extends Omit<Situation<ViewOf<G>>, "seats" | "engine">,
    Pick<ClientState<G>, "connection" | "error" | "chat" | "canUndo" | "pending" | "handover" | "spectators">,
    Pick<MatchClient<G>, "kind" | "game" | "submit" | "undo" | "resign" | "say" | "rematch" | "viewAs"> {
  readonly seats: readonly (Occupant & { readonly thinking: boolean })[];
  readonly legalActions: readonly ActionOf<G>[];
  /** The id of the online match that follows this one, once someone has asked for it. */
  readonly rematchId: string | null;
  readonly version: number;
  /** Whether every step has been shown. Until then there are no legal actions. */
  readonly caughtUp: boolean;
}

export function useMatch<G extends Game = Game>(): ShownMatch<G> {
  const { client, newest, shown } = useScreen<G>();
  return useMemo(() => {
    const { situation, position, view } = shown;
    if (!situation || !position)
      throw new KnockonError("misuse", "There is no view yet. In a fallback, call useClient.");
    const { kind, game, submit, undo, resign, say, rematch, viewAs } = client;
    const { engine: _, ...flow } = situation;
    const caughtUp = shown.caughtUp && shown.history === newest.history;
    const thinks = caughtUp && kind !== "replay";
    return {
      ...flow,
      ...{ kind, game, submit, undo, resign, say, rematch, viewAs },
      view: view as ViewOf<G>,
      version: position.version,
      caughtUp,
      seats: newest.seats.map((occupant, seat) => ({
        ...occupant,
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
  }, [client, newest, shown]);
}

/** The client and its newest state, which runs ahead of the screen. For waiting rooms, not for boards. */
export function useClient<G extends Game = Game>(): ClientState<G> & { readonly client: MatchClient<G> } {
  const { client, newest } = useScreen<G>();
  return { ...newest, client };
}

/** Each seat's time, or null in a match with no clock. The component draws again as a clock runs down. */
export function useClocks(everyMs = 200): { readonly leftMs: number; readonly running: boolean }[] | null {
  const { clocks } = useScreen().newest;
  const [, tick] = useReducer((count: number) => count + 1, 0);
  const ticking = clocks?.some(({ since }) => since !== null);
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(tick, everyMs);
    return () => clearInterval(timer);
  }, [ticking, everyMs]);
  return (
    clocks?.map(({ leftMs, since }) => ({
      leftMs: Math.max(0, since === null ? leftMs : leftMs - (Date.now() - since)),
      running: since !== null,
    })) ?? null
  );
}

/** What an action would set off. Null with no action, no rules, secrets with no `sample`, or while steps play. */
export function usePreview<G extends Game = Game>(
  action: ActionOf<G> | null | undefined,
): Preview<ViewOf<G>, ViewEventOf<G>> | null {
  const { client, shown } = useScreen<G>();
  const situation = shown.caughtUp ? shown.situation : null;
  // As text, so that an action written in place does not count as new on each render.
  const text = action && JSON.stringify(action);
  return useMemo(() => {
    if (!text || !situation || !client.game || !canSample(client.game)) return null;
    const result = preview(client.game, situation, JSON.parse(text));
    return result.ok ? result.value : null;
  }, [client, situation, text]);
}
