// Finds a script that reads something other than what `flow` gives it. `act` restores a waiting script by running it
// again on its stored results, with no step run, while a simulation keeps the live generator. So a simulation follows
// each match from the start of every cascade: a script that keeps to `flow` makes the two agree.

import {
  type Action,
  type Game,
  type Match,
  type Played,
  type Result,
  type Seat,
  type Simulation,
  simulate,
} from "knockon";
import { copy, refusal } from "../../core/internal.ts";
import { divergence } from "./determinism.ts";
import type { Fault } from "./finding.ts";

export class LiveScripts {
  private readonly game: Game;
  private simulation: Simulation | undefined;
  /** The script that last had a step in this cascade. */
  private script: string | undefined;

  constructor(game: Game) {
    this.game = game;
  }

  /** Takes the action that `act` took with this result. An action that is not the game's own starts afresh. */
  follow(before: Match, seat: Seat, action: Action, restored: Result<Played>): Fault | undefined {
    const names = Object.keys(this.game.scripts ?? {});
    if (names.length === 0) return undefined;
    const resumes = before.choice !== null && this.simulation !== undefined;
    if (!resumes) this.script = names.length === 1 ? names[0] : undefined;
    const simulation = resumes && this.simulation ? this.simulation : simulate(this.game, before);
    this.simulation = undefined;
    if (action.type.startsWith("@") && action.type !== "@may") return undefined;
    let live: Result<Played>;
    try {
      simulation.apply(copy(action), seat);
      live = { ok: true, value: { match: simulation.match, steps: restored.ok ? restored.value.steps : [] } };
      this.simulation = simulation;
    } catch (error) {
      live = refusal(error);
    }
    if (restored.ok) this.script = restored.value.steps.findLast(({ script }) => script)?.script ?? this.script;
    if (!resumes || !live.ok || (!restored.ok && restored.error.code === "illegal-action")) return undefined;
    const difference = divergence(live.value, restored);
    if (!difference) return undefined;
    const named = (restored.ok ? undefined : /script "(.*?)"/.exec(restored.error.message)?.[1]) ?? this.script;
    const subject = named === undefined ? "script" : `script "${named}"`;
    return {
      kind: "hidden-input",
      subject,
      message: `The ${subject} was run on from its question, then restored from the match and run again, and ${difference}. A restored script runs no step again, so it may use only its argument and what flow gives back: return a value from flow.step or flow.read, and do not assign it to a variable outside.`,
    };
  }
}
