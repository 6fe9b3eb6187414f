import type { ActionOf, Game, Preview, Seat, ViewEventOf, ViewOf } from "knockon";
import { useCallback, useSyncExternalStore } from "react";
import { useScreen } from "./provider.tsx";

/** An action for the board to point out: a hint, or the better action of a review. */
export interface Suggestion<G extends Game = Game> {
  readonly seat: Seat;
  readonly action: ActionOf<G>;
  /** What it would set off, as far as that seat can know. */
  readonly preview: Preview<ViewOf<G>, ViewEventOf<G>> | null;
}

/** The suggestion for the view on the screen, and a function to change it. It lapses when that view is replaced. */
export function useSuggestion<G extends Game = Game>(): readonly [
  suggestion: Suggestion<G> | null,
  suggest: (suggestion: Suggestion<G> | null) => void,
] {
  const { suggested, shown } = useScreen<G>();
  const { view, suggestion } = useSyncExternalStore(suggested.subscribe, suggested.get, suggested.get);
  const suggest = useCallback(
    (next: Suggestion | null) => suggested.set({ view: shown.view, suggestion: next }),
    [suggested, shown.view],
  );
  return [view === shown.view && !shown.coming ? (suggestion as Suggestion<G> | null) : null, suggest];
}
