import { useMatch } from "knockon/react";
import { lazy, type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { Boundary } from "../shell/boundary.tsx";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { Button } from "../ui/index.ts";
import { useBoard } from "./board-context.tsx";
import { useHighlighted } from "./highlight.tsx";

const GenericBoard = lazy(() => import("../boards/generic/index.tsx"));

export function BoardArea(): ReactNode {
  const { board } = useBoard();
  const { handover } = useMatch();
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
        The board failed, so the generic one stands in: {error.message}
      </p>
      <GenericBoard />
    </Suspense>
  );
  return (
    <section className="match-stage" aria-label="Board" ref={area}>
      <Boundary fallback={broken}>
        <board.default />
      </Boundary>
      {handover !== null && <Handover seat={handover} />}
    </section>
  );
}

/** On a shared screen, one person's secrets are put away before the next takes it. */
function Handover({ seat: next }: { seat: number }): ReactNode {
  const { seat, viewAs } = useMatch();
  const name = useBoard().seatName(next);
  const panel = useRef<HTMLDivElement>(null);
  // The focus rests on the panel and not its button, so that a second Enter shows nothing.
  useLayoutEffect(() => {
    if (seat === null) panel.current?.focus({ preventScroll: true });
  }, [seat]);
  return (
    <div className="handover panel row" ref={panel} tabIndex={-1}>
      <SeatDisc seat={next} kind="person" />
      <strong>{name} is next</strong>
      <Button key={seat} className="primary" onClick={() => viewAs(seat === null ? next : null)}>
        {seat === null ? `I am ${name}` : "Hide and pass the screen"}
      </Button>
    </div>
  );
}
