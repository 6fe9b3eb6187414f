// Shares which pieces to highlight between the log, which sets them, and the board area, which marks them.
import type { Id } from "knockon";
import { useHighlight } from "knockon/react";
import { createContext, type ReactNode, useContext, useEffect, useState } from "react";

const NONE: readonly Id[] = [];
const HighlightedContext = createContext(NONE);
const SetterContext = createContext((_pieces: readonly Id[]): void => {});

/** The pieces behind the step that the visitor points at in the log. */
export const useHighlighted = (): readonly Id[] => useContext(HighlightedContext);
export const useSetHighlighted = (): ((pieces: readonly Id[]) => void) => useContext(SetterContext);

export function HighlightProvider({ children }: { children: ReactNode }): ReactNode {
  const [pieces, point] = useState(NONE);
  const [, highlight] = useHighlight();
  useEffect(() => highlight(pieces[0] ?? null), [highlight, pieces]);
  return (
    <SetterContext value={point}>
      <HighlightedContext value={pieces}>{children}</HighlightedContext>
    </SetterContext>
  );
}
