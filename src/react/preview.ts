import { type ActionOf, canSample, type Game, type Preview, preview, type ViewEventOf, type ViewOf } from "knockon";
import { useEffect, useMemo, useSyncExternalStore } from "react";
import { useScreen } from "./provider.tsx";

type PreviewOf<G extends Game> = Preview<ViewOf<G>, ViewEventOf<G>>;

/** What an action would set off. Null with no action, no rules, secrets with no `sample`, or while steps play. */
export function usePreview<G extends Game = Game>(action: ActionOf<G> | null | undefined): PreviewOf<G> | null {
  const { client, shown, previews } = useScreen<G>();
  const situation = shown.caughtUp ? shown.situation : null;
  // As text, so that an action written in place does not count as new on each render.
  const text = action && JSON.stringify(action);
  const own = useMemo(() => {
    if (!text || !situation || !client.game || !canSample(client.game)) return null;
    const result = preview(client.game, situation, JSON.parse(text));
    return result.ok ? result.value : null;
  }, [client, situation, text]);
  useEffect(() => {
    if (!own) return undefined;
    previews.set({ list: [...previews.get().list, own] });
    return () => previews.set({ list: previews.get().list.filter((other) => other !== own) });
  }, [previews, own]);
  return own;
}

/** The latest preview that any component is showing through `usePreview`: for a panel beside the board. */
export function usePreviewed<G extends Game = Game>(): PreviewOf<G> | null {
  const { previews, shown } = useScreen<G>();
  const { list } = useSyncExternalStore(previews.subscribe, previews.get, previews.get);
  return shown.caughtUp ? ((list.at(-1) as PreviewOf<G> | undefined) ?? null) : null;
}
