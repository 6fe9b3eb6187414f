import type { Id, Seat, Step } from "knockon";
import { useMatch } from "knockon/react";
import { createContext, type ReactNode, useContext, useMemo } from "react";
import type { BoardModule } from "../boards/contract.ts";
import { plainWording } from "./wording.ts";

/** The board's ways of telling the match, each with a default. None of them throws. */
export interface Table {
  readonly board: BoardModule;
  seatName(seat: Seat): string;
  describeStep(step: Step, before: unknown): string;
  describeSeat(view: unknown, seat: Seat): string | undefined;
  piecesOf(step: Step): readonly Id[];
}

const TableContext = createContext<Table | null>(null);

export const useTable = (): Table => useContext(TableContext) as Table;

export function TableProvider({ board, children }: { board: BoardModule; children: ReactNode }): ReactNode {
  const { seats } = useMatch();
  // As text, so that the log is not worded again whenever a seat's presence changes.
  const names = JSON.stringify(seats.map(({ name }) => name));
  const table = useMemo(() => makeTable(board, JSON.parse(names)), [board, names]);
  return <TableContext value={table}>{children}</TableContext>;
}

function makeTable(board: BoardModule, names: string[]): Table {
  const seatName = (seat: Seat): string => names[seat];
  const builtIn = (step: Step): boolean =>
    step.type === "halt" || ["@undo", "@resign"].includes(step.action?.type ?? "");
  return {
    board,
    seatName,
    describeStep: (step, before) =>
      (!builtIn(step) && attempt(() => board.describeStep?.(step, { before, seatName }))) ||
      plainWording(step, seatName),
    describeSeat: (view, seat) => attempt(() => board.describeSeat?.(view, seat)),
    piecesOf: (step) =>
      attempt(() => board.piecesOf?.(step)) ??
      [step.reactor, ...step.events.map(({ subject }) => subject)].filter((id) => id !== undefined && id !== null),
  };
}

// A slip in a board's wording is reported, and must not take the match down with it.
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
