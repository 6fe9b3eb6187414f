import { type Game, type Played, type Seat, type Step, situationFor, stepsFor } from "knockon";
import { equal } from "../../core/internal.ts";

/** One way that an action might have gone, and all that one viewer would have been told of it. */
export interface World extends Played {
  readonly view: unknown;
  readonly seen: readonly Step[];
  /** Whose move it is, and which question is open. */
  readonly flow: object;
}

export function worldOf(game: Game, played: Played, viewer: Seat | null): World {
  const { view, active, current, turn, phase, choice } = situationFor(game, played.match, viewer);
  const flow = { active, current, turn, phase, choice: choice && [choice.seat, choice.type] };
  return { ...played, view, seen: stepsFor(game, played.steps, viewer), flow };
}

/** Whether the views went through the same changes. If they did not, the rules have brought something out, and may tell of it. */
export function showSame(a: World, b: World): boolean {
  const views = ({ seen }: World): unknown[] =>
    seen.map(({ stateAfter }) => stateAfter).filter((view, i, all) => i === 0 || !equal(view, all[i - 1]));
  const ends = ({ match }: World): unknown => [match.outcome, match.eliminated];
  return equal(ends(a), ends(b)) && equal(views(a), views(b));
}

/** The name of the rule behind a step. */
export const ruleOf = (step: Step): string => step.action?.type ?? step.trigger ?? step.rule ?? step.type;
