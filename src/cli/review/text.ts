// A review as text: a line for each action, then a line for each seat.
import type { Action, Game, Match } from "knockon";
import { DECLINE, type ReviewedAction } from "../../bots/review/index.ts";
import { plural } from "../../text/plural.ts";
import { printable } from "../../text/printable.ts";
import { describeOutcome } from "../play/outcome.ts";

/** A longer action pushes the rest of its own line along, and does not widen the column. */
const MAX_COLUMN = 48;

const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

function describeAction({ type, input }: Action): string {
  if (type === DECLINE.type) return "to wait";
  return input === null || type === "@resign" ? type.replace(/^@/, "") : `${type} ${JSON.stringify(input)}`;
}

function commentOn({ grade, loss, best, unjudged }: ReviewedAction): string {
  if (unjudged) return `not judged. ${unjudged}`;
  return grade ? `${grade}, gave up ${percent(loss)}. Best was ${describeAction(best)}` : "";
}

function summaryOf(seat: number, own: readonly ReviewedAction[]): string {
  const count = (grade: string, many?: string): string =>
    plural(own.filter((one) => one.grade === grade).length, grade, many);
  const counts = [count("serious mistake"), count("mistake"), count("inaccuracy", "inaccuracies")];
  return `Seat ${seat}: ${counts.join(", ")} in ${plural(own.length, "action")}.`;
}

export function formatReview(game: Game, actions: readonly ReviewedAction[], last: Match): string {
  const seats = [...Array(last.seats).keys()];
  const rows = [
    ["#", "Seat", "Action", "Chances after it", ""],
    ...actions.map((one, index) => [
      String(index + 1),
      String(one.seat),
      describeAction(one.action),
      one.chances?.map((chance) => percent(chance).padStart(4)).join(" ") ?? "",
      commentOn(one),
    ]),
  ].map((row) => row.map(printable));
  const widths = rows[0].map((_, column) =>
    Math.min(
      MAX_COLUMN,
      rows.reduce((most, row) => Math.max(most, row[column].length), 0),
    ),
  );
  const lineOf = (row: string[]): string =>
    row.map((cell, column) => (column < 2 ? cell.padStart(widths[column]) : cell.padEnd(widths[column]))).join("  ");
  const summaries = seats.map((seat) =>
    summaryOf(
      seat,
      actions.filter((one) => one.seat === seat),
    ),
  );
  return [...rows.map((row) => lineOf(row).trimEnd()), "", ...summaries, describeOutcome(game, last)].join("\n");
}
