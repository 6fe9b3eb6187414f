import type { Random } from "../random/random.ts";
import type { GameEvent, Outcome, Seat } from "./match.ts";
import type { ChoiceRule } from "./rules.ts";

type Marks = Pick<GameEvent, "subject" | "source">;

/** What a running rule can ask of the engine. */
export interface Context<Event = GameEvent, Phase extends string = string> {
  /** The seat that acted; from `turnStarted` on, the seat whose turn it is. */
  readonly seat: Seat;
  readonly seats: number;
  /** Counts turns from 1. */
  readonly turn: number;
  readonly phase: Phase | null;
  readonly eliminated: readonly Seat[];
  readonly random: Random;

  /** Tells triggers and the screen that something has happened. Triggers run after this step. */
  emit(event: Event & Marks): void;
  /** Lets replacers change something that is about to happen. Null means that one has prevented it. */
  propose<const Proposal extends Event & Marks>(event: Proposal): (Proposed<Event, Proposal> & Marks) | null;
  /** Puts a question to a seat, after the triggers of the events that this step has emitted so far. */
  ask<About>(choice: ChoiceRule<never, never, unknown, About>, seat: Seat, ...about: Optional<About>): void;
  /** Puts a question to several seats at once. Each answer is applied as it comes, and the cascade goes on after the last. */
  askAll<About>(
    choice: ChoiceRule<never, never, unknown, About>,
    seats: readonly Seat[],
    ...about: Optional<About>
  ): void;
  /** Starts one of the game's `scripts`, after the triggers of the events that this step has emitted so far. */
  run<Argument>(script: { run(flow: never, argument: Argument): unknown }, ...argument: Optional<Argument>): void;

  /** Passes the turn once the cascade is over. In a simultaneous turn, this seat is done. */
  endTurn(nextSeat?: Seat): void;
  /** Moves to `next`, or to the phase's own `next`, once the cascade is over. The turn goes on. */
  endPhase(next?: Phase): void;
  /** Ends the match with this step. The first call stands. */
  endGame(outcome: Outcome): void;
  /** Gives a seat, by default `ctx.seat`, a turn after this one. Play goes on from that seat. */
  extraTurn(seat?: Seat): void;
  /** Passes over the next turn of a seat. */
  skipTurn(seat: Seat): void;
  reverseOrder(): void;
  /** Takes a seat out of the match. When one seat or team is left, it wins. */
  eliminate(seat: Seat): void;
}

export interface SetupContext<Event = GameEvent, Options = unknown> {
  readonly seats: number;
  readonly options: Options;
  readonly random: Random;
  emit(event: Event & Marks): void;
}

/** The members of a union of events that have this type. */
export type EventOfType<Event, Type> = Event extends { type: infer Own } ? (Type extends Own ? Event : never) : never;

type Proposed<Event, Proposal> = Proposal extends { type: infer Type } ? EventOfType<Event, Type> : never;

export type Optional<About> = undefined extends About ? [about?: NoInfer<About>] : [about: NoInfer<About>];
