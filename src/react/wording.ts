import type { Game, Id, Seat, ViewOf } from "knockon";
import type { StepOf } from "../client/client.ts";

// The types of a board's optional exports, which the app calls. Each may give undefined, to leave the app's default.

/** What a board may use to word a step. */
export interface Wording<View = unknown> {
  /** The view before the step, which still holds whatever the step removed. Undefined for the setup. */
  readonly before: View | undefined;
  /** A seat's name, as `useMatch` gives it. */
  seatName(seat: Seat): string;
}

/** A step's line in the log and in previews. By default it is made from the step's label. */
export type DescribeStep<G extends Game = Game> = (step: StepOf<G>, wording: Wording<ViewOf<G>>) => string | undefined;

/** A few words beside a seat's name. By default its final score, if the outcome has scores. */
export type DescribeSeat<G extends Game = Game> = (view: ViewOf<G>, seat: Seat) => string | undefined;

/** The pieces behind a step. By default its reactor, and the subjects of its events. */
export type PiecesOf<G extends Game = Game> = (step: StepOf<G>) => readonly Id[] | undefined;
