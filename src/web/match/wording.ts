// The app's own lines for the log: for resignations, fallbacks, and steps that a board does not word.
import { type Action, RESIGN, type Seat, type Step, UNDO } from "knockon";
import { brief, humanize, listOf } from "../words.ts";

export function describeAction({ type, input }: Action): string {
  return input === null || input === undefined ? humanize(type) : `${humanize(type)} ${brief(input)}`;
}

/** Whether the app words a step itself, whatever the board would say. */
export const isBuiltIn = ({ type, action }: Step): boolean =>
  type === "halt" || action?.type === UNDO.type || action?.type === RESIGN.type;

/** The line of an action that its seat did not choose: a clock, a deadline or a bot's fallback did. */
export function withFallback(
  text: string,
  { seat, action }: Step,
  fallback: string,
  seatName: (seat: Seat) => string,
): string {
  if (fallback === "deadline") return `${text} (the deadline passed)`;
  if (fallback !== "timeout") return `${text} (a fallback)`;
  if (action?.type !== RESIGN.type) return `${text} (ran out of time)`;
  // Seats whose time ends together leave in one action, whose input lists the others.
  const seats = [seat, action.input ?? []].flat() as Seat[];
  return `${listOf(seats.map((one) => seatName(one)))} ran out of time`;
}

/** A step's line, from what every game's steps have. */
export function plainWording(step: Step, seatName: (seat: Seat) => string): string {
  const { type, label, action, seat, reactor, events } = step;
  if (type === "setup") return "The match is set up";
  if (type === "halt") return `The cascade was halted${step.rules ? `: ${listOf(step.rules)} kept firing` : ""}`;
  if (type === "action" && seat !== undefined) {
    if (action?.type === RESIGN.type) return `${seatName(seat)} resigned`;
    if (action?.type === UNDO.type) return `${seatName(seat)} took an action back`;
    if (action?.type === "@may")
      return `${seatName(seat)} ${action.input ? "accepts" : "declines"}: ${humanize(label.replace(/: (yes|no)$/, ""))}`;
    if (!action) return `${seatName(seat)} acted`;
    return `${seatName(seat)}: ${label === action.type ? describeAction(action) : label}`;
  }
  // A step whose name is a secret is labelled with its type.
  if (label === type) return events.length > 0 ? humanize(events[0].type) : "A hidden effect";
  if (step.trigger === undefined || !label.startsWith(step.trigger)) return humanize(label);
  const source = step.source === undefined || step.source === "system" ? "" : `, set off by ${step.source}`;
  return `${humanize(step.trigger)}${reactor === undefined || reactor === null ? "" : ` of ${reactor}`}${source}`;
}
