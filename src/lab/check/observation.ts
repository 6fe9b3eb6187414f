// All that one viewer is told of an action, in a form that the leak checks can compare.
import { type Game, type OpenChoice, type Played, type Seat, type Step, situationFor, stepsFor } from "knockon";
import { equal } from "../../core/internal.ts";

/** One result of an action, real or alternative, and everything that one viewer is told about it. */
export interface Observed extends Played {
  readonly view: unknown;
  readonly seen: readonly Step[];
  /** Whose move it is, and which question is open. */
  readonly flow: object;
  /** The open question, if the viewer may see it. */
  readonly choice: OpenChoice | null;
}

export function observe(game: Game, played: Played, viewer: Seat | null): Observed {
  const { view, active, current, turn, phase, choice } = situationFor(game, played.match, viewer);
  const flow = { active, current, turn, phase, choice: choice && [choice.seat, choice.type] };
  return { ...played, view, seen: stepsFor(game, played.steps, viewer), flow, choice };
}

/** Whether the views went through the same changes. If not, the rules revealed something, and steps may differ too. */
export function viewsChangeAlike(a: Observed, b: Observed): boolean {
  const views = ({ seen }: Observed): unknown[] =>
    seen.map(({ stateAfter }) => stateAfter).filter((view, i, all) => i === 0 || !equal(view, all[i - 1]));
  const ends = ({ match }: Observed): unknown => [match.outcome, match.eliminated];
  return equal(ends(a), ends(b)) && equal(views(a), views(b));
}

/** The name of the rule behind a step. */
export const ruleOf = (step: Step): string => step.action?.type ?? step.trigger ?? step.rule ?? step.type;
