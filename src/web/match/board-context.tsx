import type { Id, Seat, Step } from "knockon";
import { useMatch } from "knockon/react";
import { createContext, type ReactNode, useContext, useMemo } from "react";
import type { BoardModule } from "../boards/contract.ts";
import { plainWording } from "./wording.ts";

/** The board's module, and its functions that describe a match. Each has a default, and none throws. */
export interface BoardContext {
  readonly board: BoardModule;
  seatName(seat: Seat): string;
  describeStep(step: Step, before: unknown): string;
  describeSeat(view: unknown, seat: Seat): string | undefined;
  piecesOf(step: Step): readonly Id[];
}

const Context = createContext<BoardContext | null>(null);

export const useBoard = (): BoardContext => useContext(Context) as BoardContext;

export function BoardProvider({ board, children }: { board: BoardModule; children: ReactNode }): ReactNode {
  const { seats } = useMatch();
  // Compared as text, so that the log is not rendered again whenever a seat's presence changes.
  const names = JSON.stringify(seats.map(({ name }) => name));
  const value = useMemo(() => withDefaults(board, JSON.parse(names)), [board, names]);
  return <Context value={value}>{children}</Context>;
}

function withDefaults(board: BoardModule, names: string[]): BoardContext {
  const seatName = (seat: Seat): string => names[seat];
  const builtIn = (step: Step): boolean =>
    step.type === "halt" || ["@undo", "@resign"].includes(step.action?.type ?? "");
  return {
    board,
    seatName,
    describeStep: (step, before) =>
      (!builtIn(step) && orUndefined(() => board.describeStep?.(step, { before, seatName }))) ||
      plainWording(step, seatName),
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
