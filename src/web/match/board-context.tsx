// Gives the match page a board's module, with defaults for the wording that the board leaves out.
import type { Id, Seat, Step } from "knockon";
import type { Departure, Update } from "knockon/client";
import { useClient, useMatch } from "knockon/react";
import { createContext, type ReactNode, useContext, useMemo } from "react";
import type { BoardModule } from "../boards/contract.ts";
import { isBuiltIn, plainWording, withFallback } from "./wording.ts";

/** What the log knows of the action that a step belongs to. */
export type StepOrigin = Pick<Update, "version" | "fallback">;

/** The board's module, and its functions that describe a match. Each has a default, and none throws. */
export interface BoardContext {
  readonly board: BoardModule;
  readonly departures: readonly Departure[];
  /** With a version, the name of whoever held the seat when that action was taken. */
  seatName(seat: Seat, version?: number): string;
  describeStep(step: Step, before: unknown, origin?: StepOrigin): string;
  describeSeat(view: unknown, seat: Seat): string | undefined;
  piecesOf(step: Step): readonly Id[];
}

const Context = createContext<BoardContext | null>(null);

export const useBoard = (): BoardContext => useContext(Context) as BoardContext;

interface BoardProviderProps {
  board: BoardModule;
  /** For a replay. A live match has its own. */
  departures: readonly Departure[] | undefined;
  children: ReactNode;
}

export function BoardProvider({ board, departures, children }: BoardProviderProps): ReactNode {
  const { seats } = useMatch();
  const { info } = useClient();
  // Compared as text, so that the log is not rendered again whenever a seat's presence changes.
  const people = JSON.stringify({
    names: seats.map(({ name }) => name),
    departures: info?.departures ?? departures ?? [],
  });
  const value = useMemo(() => withDefaults(board, JSON.parse(people)), [board, people]);
  return <Context value={value}>{children}</Context>;
}

function withDefaults(
  board: BoardModule,
  { names, departures }: { names: string[]; departures: Departure[] },
): BoardContext {
  const nameAt = (seat: Seat, version = Number.POSITIVE_INFINITY): string =>
    departures.find((left) => left.seat === seat && left.version >= version)?.name ?? names[seat];
  return {
    board,
    departures,
    seatName: nameAt,
    describeStep(step, before, origin) {
      const seatName = (seat: Seat): string => nameAt(seat, origin?.version);
      const text =
        (!isBuiltIn(step) && orUndefined(() => board.describeStep?.(step, { before, seatName }))) ||
        plainWording(step, seatName);
      return origin?.fallback && step.type === "action" ? withFallback(text, step, origin.fallback, seatName) : text;
    },
    describeSeat: (view, seat) => orUndefined(() => board.describeSeat?.(view, seat)),
    piecesOf: (step) =>
      orUndefined(() => board.piecesOf?.(step)) ??
      [step.reactor, ...step.events.map(({ subject }) => subject)].filter((id) => id !== undefined && id !== null),
  };
}

// An error in a board's wording is logged, and must not crash the page.
function orUndefined<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
