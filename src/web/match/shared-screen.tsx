// Passing one screen between people. In a game with secrets it always goes by way of a spectator's view.
import type { Seat } from "knockon";
import { useMatch } from "knockon/react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { guardAgainstRepeat } from "../shell/repeat-guard.ts";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { Button, Dialog } from "../ui/index.ts";
import { useBoard } from "./board-context.tsx";
import { isShared } from "./headline.ts";

interface Passing {
  /** Who is to have the screen next: someone who has asked for it, or else whoever the match waits for. */
  readonly next: Seat | null;
  passTo(seat: Seat): void;
  take(): void;
}

export function usePassing(): Passing {
  const { game, handover, viewAs } = useMatch();
  const [asked, setAsked] = useState<Seat | null>(null);
  const next = asked ?? handover;
  function show(seat: Seat | null, then: Seat | null): void {
    guardAgainstRepeat();
    setAsked(then);
    viewAs(seat);
  }
  return {
    next,
    passTo: (seat) => (game?.view || game?.viewEvent ? show(null, seat) : show(seat, null)),
    take: () => show(next, null),
  };
}

/** Over the board: first to put one person's secrets away, and then for the next person to take the screen. */
export function Handover({ next, passTo, take }: Passing): ReactNode {
  const hidden = useMatch().seat === null;
  const { seatName } = useBoard();
  const panel = useRef<HTMLDivElement>(null);
  // The focus rests on the panel and not on its button, so that a second Enter shows nothing.
  useLayoutEffect(() => {
    if (hidden) panel.current?.focus({ preventScroll: true });
  }, [hidden]);
  if (next === null) return null;
  return (
    <div className="handover panel row" data-hidden={hidden} ref={panel} tabIndex={-1}>
      <SeatDisc seat={next} kind="person" />
      <strong>{seatName(next)} is next</strong>
      <Button key={String(hidden)} className="primary" onClick={hidden ? take : () => passTo(next)}>
        {hidden ? `I am ${seatName(next)}` : "Hide and pass the screen"}
      </Button>
    </div>
  );
}

/** For games in which more than one person may act at a time: out of turn, or all together. */
export function PassScreen({ passTo }: Passing): ReactNode {
  const match = useMatch();
  const [open, setOpen] = useState(false);
  const { game, seat: holder, seats, active, eliminated, outcome } = match;
  const people = [...seats.keys()].filter((seat) => !seats[seat].bot && !eliminated.includes(seat));
  const anytime = Object.values(game?.actions ?? {}).some((action) => "anytime" in action && action.anytime);
  const able = people.filter((seat) => anytime || active.includes(seat));
  if (!isShared(match) || outcome || able.length < 2) return null;
  return (
    <>
      <Button className="quiet" icon="person" onClick={() => setOpen(true)}>
        <span className="wide-only">Change player</span>
      </Button>
      {open && (
        <Dialog title="Who takes the screen?" onClose={() => setOpen(false)}>
          <div className="stack">
            {able.map((seat) => (
              <Button
                key={seat}
                disabled={seat === holder}
                onClick={() => {
                  setOpen(false);
                  passTo(seat);
                }}
              >
                <SeatDisc seat={seat} kind="person" />
                {seats[seat].name}
                {!active.includes(seat) && <span className="muted">out of turn</span>}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
