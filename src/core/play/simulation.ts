import { type CompiledGame, compiledOf } from "../define/compile.ts";
import { copy } from "../json/json.ts";
import { type LiveMatch, withState } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Action, Match, Seat } from "../model/match.ts";
import type { Random } from "../random/random.ts";
import { resolveAction } from "../resolve/action.ts";
import { Run } from "../resolve/run.ts";
import { listActions, nothingToPick, pickAction } from "./legal.ts";

/**
 * A private copy of a match that is played in place, unchecked and without steps, for search.
 * Each method is for `match.active[0]` unless given a seat. A rule that throws spoils the simulation.
 */
export interface Simulation<State = unknown, A = Action> {
  readonly match: Match<State>;
  /** An input that is an object may be a part of the state: copy it if you keep it. */
  legalActions(seat?: Seat): A[];
  /** A legal action at random, which is quicker than listing them. Throws if no seat can act. */
  randomAction(random: Random, seat?: Seat): A;
  apply(action: A, seat?: Seat): void;
  clone(): Simulation<State, A>;
}

export class InPlace implements Simulation {
  readonly match: LiveMatch;
  private readonly run: Run;

  constructor(compiled: CompiledGame, match: LiveMatch) {
    this.match = match;
    this.run = new Run(compiled, match, null);
  }

  legalActions(seat: Seat = this.match.active[0]): Action[] {
    const actions = listActions(this.run.compiled, this.match, seat, false);
    if (actions.length === 0 && this.match.active.length === 1 && this.match.active[0] === seat)
      throw nothingToPick(this.run.compiled, this.match, seat);
    return actions;
  }

  randomAction(random: Random, seat: Seat = this.match.active[0]): Action {
    const action = pickAction(this.run.compiled, this.match, seat, random);
    if (action === undefined) throw nothingToPick(this.run.compiled, this.match, seat);
    return action;
  }

  apply(action: Action, seat: Seat = this.match.active[0]): void {
    resolveAction(this.run, seat, action);
  }

  clone(): Simulation {
    return new InPlace(this.run.compiled, withState(this.match, copy(this.match.state)));
  }
}

/** Copies a match to play on in place. Its rules run as under `act`, but no steps are kept. */
export function simulate<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
): Simulation<T["state"], T["action"]> {
  return new InPlace(compiledOf(game), withState(match as LiveMatch, copy(match.state)));
}
