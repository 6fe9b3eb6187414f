import type { Id } from "knockon";
import { useHighlight } from "knockon/react";
import { createContext, type ReactNode, useContext, useEffect, useState } from "react";

const NONE: readonly Id[] = [];
const PointedContext = createContext(NONE);
const PointContext = createContext((_pieces: readonly Id[]): void => {});

/** The pieces behind the step that the visitor points at in the log. */
export const usePointed = (): readonly Id[] => useContext(PointedContext);
export const usePoint = (): ((pieces: readonly Id[]) => void) => useContext(PointContext);

export function PointingProvider({ children }: { children: ReactNode }): ReactNode {
  const [pieces, point] = useState(NONE);
  const [, highlight] = useHighlight();
  useEffect(() => highlight(pieces[0] ?? null), [highlight, pieces]);
  return (
    <PointContext value={point}>
      <PointedContext value={pieces}>{children}</PointedContext>
    </PointContext>
  );
}
