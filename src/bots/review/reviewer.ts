// Judges the actions of a record, one at a time and in any order. The true match is used only to make the question that
// a bot in that seat would have been given, and every search has the same seed, so no verdict depends on a secret.

import {
  type Action,
  canSample,
  type Game,
  KnockonError,
  type Match,
  type MatchRecord,
  RESIGN,
  type Result,
  replay,
  type Seat,
  situationFor,
  UNDO,
} from "knockon";
import { equal, fail } from "../../core/internal.ts";
import type { Budget } from "../budget.ts";
import { DECLINE } from "../moves/options.ts";
import { botQuestion } from "../question.ts";
import { type Asked, actionValue, bestAction, ITERATIONS, type Value } from "./advice.ts";
import type { Forecast } from "./chances.ts";
import { forecastFrom } from "./forecast.ts";
import { type Grade, gradeOf } from "./grade.ts";

const SEED = "review";

export interface ReviewedAction {
  readonly seat: Seat;
  readonly action: Action;
  /** The action itself if none is better. `DECLINE` means that the seat should have waited. */
  readonly best: Action;
  /** The chance of winning that the seat gave up, from 0 to 1. */
  readonly loss: number;
  readonly grade: Grade | null;
  /** Each seat's chance of winning after the action, as far as the seat that took it could tell. */
  readonly chances: readonly number[] | null;
  /** Whether the values of both actions are exact. */
  readonly proven: boolean;
  /** Why the action could not be judged, if it could not. */
  readonly unjudged?: string;
}

export interface Reviewer {
  /** The match after the setup, then after each action. */
  readonly matches: readonly Match[];
  /** Judges `record.actions[index]`. */
  judge(index: number): Promise<ReviewedAction>;
}

/** The budget is that of one search, and an action takes up to three. One in time needs `now`. */
export function reviewerOf(
  game: Game,
  record: MatchRecord,
  { timeMs, iterations = timeMs ? undefined : ITERATIONS, now }: Budget & Pick<Asked, "now"> = {},
): Result<Reviewer> {
  const replayed = replay(game, record);
  if (!replayed.ok) return replayed;
  if (!canSample(game)) {
    const cause = `${game.id} has view but no sample, so an action cannot be judged on what its seat could see.`;
    return fail("no-sample", `${cause} Give the game a sample.`);
  }
  const matches = replayed.value.history.map(({ match }) => match);
  const forecasts: Forecast[] = [];
  const forecastFor = (seat: Seat): Forecast =>
    (forecasts[game.view ? seat : 0] ??= forecastFrom(game, situationFor(game, matches[0], game.view ? seat : null)));

  async function compare(match: Match, seat: Seat, action: Action): Promise<[best: Action, Value, Value]> {
    const question = botQuestion(game, match, seat, { seed: SEED });
    // With nothing to choose from, the seat wrote free text or resigned while it waited.
    const alone = { situation: situationFor(game, match, seat), legal: [action], seed: SEED };
    const asked: Asked = { ...(question ?? alone), game, timeMs, iterations, now };
    const found = question ? await bestAction(asked) : match.active.includes(seat) ? action : DECLINE;
    const best = found.type === DECLINE.type ? DECLINE : found;
    const ideal = await actionValue(asked, best, forecastFor(seat));
    if (equal(best, action)) return [best, ideal, ideal];
    if (action.type === RESIGN.type) return [best, ideal, afterResigning(ideal, seat)];
    return [best, ideal, await actionValue(asked, action, forecastFor(seat))];
  }

  async function judge(index: number): Promise<ReviewedAction> {
    const { seat, type, input = null } = record.actions[index];
    const action = { type, input };
    const blank = { seat, action, best: action, loss: 0, grade: null, chances: null, proven: false };
    if (type === UNDO.type) return { ...blank, unjudged: "It takes an action back." };
    try {
      const [best, ideal, played] = await compare(matches[index], seat, action);
      const proven = ideal.proven && played.proven;
      const gap = ideal.chances[seat] - played.chances[seat];
      // A certain win that becomes a certain draw is the whole chance of winning gone.
      const loss = proven && gap > 0 && ideal.chances[seat] === 1 ? 1 : round(Math.max(0, gap));
      const chances = played.chances.map(round);
      // Where both win, the quicker way is still worth showing.
      const isBetter = loss > 0 || (ideal.proven && ideal.chances[seat] === 1 && !matches[index + 1].outcome);
      return { ...blank, best: isBetter ? best : action, loss, grade: gradeOf(loss), chances, proven };
    } catch (error) {
      if (error instanceof KnockonError) return { ...blank, unjudged: error.message };
      throw error;
    }
  }

  return { ok: true, value: { matches, judge } };
}

/** A search cannot play a resignation, so the seat's chance is shared among the others in proportion to theirs. */
function afterResigning({ chances }: Value, seat: Seat): Value {
  const rest = 1 - chances[seat];
  const shareOf = (chance: number): number => (rest > 0 ? Math.min(1, chance / rest) : 1 / (chances.length - 1));
  return { chances: chances.map((chance, other) => (other === seat ? 0 : shareOf(chance))), proven: false };
}

const round = (chance: number): number => Math.round(chance * 1000) / 1000;
