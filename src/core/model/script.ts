import type { Context, Optional } from "./context.ts";
import type { GameEvent, Seat } from "./match.ts";
import type { ChoiceRule, Visible } from "./rules.ts";

/** What a script, or a generator that it calls with `yield*`, returns. */
export type Scripted<Result = void> = Generator<ScriptRequest, Result, unknown>;

/** The engine's own: what `flow` yields. */
export interface ScriptRequest {
  readonly kind: "ask" | "step" | "read";
}

/** A script's only way to the match. Each call needs `yield*`, and what it gives back is a copy, and JSON. */
export interface ScriptFlow<State = unknown, Event = GameEvent, Phase extends string = string> {
  /** Puts a question to a seat, and gives the answer. A question that `skipIfEmpty` passes over gives undefined. */
  ask<Input, About, Skips extends boolean = false>(
    choice: Askable<Input, About, Skips>,
    seat: Seat,
    ...about: Optional<About>
  ): Scripted<Answer<Input, Skips>>;
  /** Asks several seats at once, and gives their answers in the order of `seats`. */
  askAll<Input, About, Skips extends boolean = false>(
    choice: Askable<Input, About, Skips>,
    seats: readonly Seat[],
    ...about: Optional<About>
  ): Scripted<Answer<Input, Skips>[]>;
  /** Changes the state, as one step. All that the step sets off is resolved before the script goes on. */
  step<Result>(label: string, change: (state: State, ctx: Context<Event, Phase>) => Result): Scripted<Result>;
  /** Looks at the state, and adds no step. */
  read<Result>(look: (state: State, table: TableFacts<Phase>) => Result): Scripted<Result>;
}

type Askable<Input, About, Skips> = Pick<ChoiceRule<never, never, Input, About>, "asked" | "choices"> & {
  readonly skipIfEmpty?: Skips;
};

type Answer<Input, Skips> = true extends Skips ? Input | undefined : Input;

type TableFacts<Phase extends string> = Pick<Context<never, Phase>, "seat" | "seats" | "turn" | "phase" | "eliminated">;

/** An effect that is written from top to bottom, with its questions in place. `ctx.run` starts one. */
export interface Script<State = unknown, Event = GameEvent, Argument = unknown, Phase extends string = string>
  extends Visible<State, Event> {
  run(flow: ScriptFlow<State, Event, Phase>, argument: Argument): Scripted<unknown>;
}
