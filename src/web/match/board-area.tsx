// Shows the game's board, or the table if that board throws, and marks the pieces that the log highlights.
import { useMatch } from "knockon/react";
import { lazy, type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { Boundary } from "../shell/boundary.tsx";
import { useBoard } from "./board-context.tsx";
import { useHighlighted } from "./highlight.tsx";

const GenericBoard = lazy(() => import("../boards/generic/index.tsx"));

export function BoardArea({ children }: { children: ReactNode }): ReactNode {
  const { board } = useBoard();
  // Subscribes to the match, so that the effect below runs after each step.
  useMatch();
  const highlighted = useHighlighted();
  const area = useRef<HTMLElement>(null);
  // After every render, since a step may have replaced the elements.
  useLayoutEffect(() => {
    const ids = new Set(highlighted.map(String));
    for (const piece of area.current?.querySelectorAll("[data-piece]") ?? [])
      piece.toggleAttribute("data-highlight", ids.has(piece.getAttribute("data-piece") as string));
  });
  const broken = (error: Error): ReactNode => (
    <Suspense>
      <p className="notice bad" role="alert">
        The board failed, so the plain table stands in: {error.message}
      </p>
      <GenericBoard />
    </Suspense>
  );
  return (
    <section className="match-stage" aria-label="Board" ref={area}>
      <Boundary fallback={broken}>
        <board.default />
      </Boundary>
      {children}
    </section>
  );
}
