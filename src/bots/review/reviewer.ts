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
  type Situation,
  situationFor,
  UNDO,
} from "knockon";
import { equal, fail } from "../../core/internal.ts";
import type { Budget } from "../budget.ts";
import { DECLINE } from "../moves/options.ts";
import { botQuestion } from "../question.ts";
import { type Asked, actionValue, bestAction, ITERATIONS, type Scale, type Value } from "./advice.ts";
import { teamsOf } from "./chances.ts";
import { forecastFrom } from "./forecast.ts";
import { type Grade, gradeOf } from "./grade.ts";
import { endsWithScores } from "./model-chances.ts";

const SEED = "review";
/** An action that seems to have lost this much is judged again, with this many times the budget. */
const SECOND_LOOK = { loss: 0.3, effort: 4 };
/**
 * An action that is proven to lose is no mistake if the best one loses too, only later. An estimate does not show that,
 * so before such an action is called a serious mistake, the search gets this many times the budget to find out.
 */
const LAST_EFFORT = 16;

/** The best action, its value, and the value of the one that was played. */
interface Comparison {
  readonly best: Action;
  readonly ideal: Value;
  readonly played: Value;
}

export interface ReviewedAction {
  readonly seat: Seat;
  readonly action: Action;
  /** The action itself if none is better. `DECLINE` means that the seat should have waited. */
  readonly best: Action;
  /** The chance of winning that the seat gave up, from 0 to 1. */
  readonly loss: number;
  readonly grade: Grade | null;
  /** Each seat's chance of winning before and after the action, as far as the seat that took it could tell. */
  readonly chancesBefore: readonly number[] | null;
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

/** The budget is that of one search, of which an action takes several. One in time needs `now`. */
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
  const scales: Scale[] = [];
  const scaleFor = (seat: Seat): Scale =>
    (scales[game.view ? seat : 0] ??= scaleFrom(game, situationFor(game, matches[0], game.view ? seat : null)));

  async function compare(match: Match, seat: Seat, action: Action, effort: number): Promise<Comparison> {
    const question = botQuestion(game, match, seat, { seed: SEED });
    // With nothing to choose from, the seat wrote free text or resigned while it waited.
    const alone = { situation: situationFor(game, match, seat), legal: [action], seed: SEED };
    const budget = { timeMs: timeMs && timeMs * effort, iterations: iterations && iterations * effort, now };
    const asked: Asked = { ...(question ?? alone), game, ...budget };
    const found = question ? await bestAction(asked) : match.active.includes(seat) ? action : DECLINE;
    const best = found.type === DECLINE.type ? DECLINE : found;
    const resigns = action.type === RESIGN.type;
    const ideal = await actionValue(asked, best, scaleFor(seat));
    if (resigns) return { best, ideal, played: afterResigning(game, ideal, seat) };
    return { best, ideal, played: equal(best, action) ? ideal : await actionValue(asked, action, scaleFor(seat)) };
  }

  async function compareWithCare(match: Match, seat: Seat, action: Action): Promise<Comparison> {
    const first = await compare(match, seat, action, 1);
    if (lossOf(first, seat) < SECOND_LOOK.loss || isProven(first) || action.type === RESIGN.type) return first;
    const second = await compare(match, seat, action, SECOND_LOOK.effort);
    const isUneven = second.played.proven && !second.ideal.proven;
    const isSerious = gradeOf(lossOf(second, seat)) === "serious mistake";
    return isUneven && isSerious ? compare(match, seat, action, LAST_EFFORT) : second;
  }

  async function judge(index: number): Promise<ReviewedAction> {
    const { seat, type, input = null } = record.actions[index];
    const action = { type, input };
    const blank = {
      seat,
      action,
      best: action,
      loss: 0,
      grade: null,
      chancesBefore: null,
      chances: null,
      proven: false,
    };
    if (type === UNDO.type) return { ...blank, unjudged: "It takes an action back." };
    try {
      const compared = await compareWithCare(matches[index], seat, action);
      const { best, ideal, played } = compared;
      const loss = lossOf(compared, seat);
      // Where both win, the quicker way is still worth showing.
      const isQuicker =
        ideal.proven && ideal.chances[seat] === 1 && !matches[index + 1].outcome && !equal(best, action);
      const isBetter = loss > 0 || isQuicker;
      return {
        ...blank,
        best: isBetter ? best : action,
        loss,
        grade: gradeOf(loss),
        chancesBefore: ideal.chances.map(round),
        chances: played.chances.map(round),
        proven: isProven(compared),
      };
    } catch (error) {
      if (error instanceof KnockonError) return { ...blank, unjudged: error.message };
      throw error;
    }
  }

  return { ok: true, value: { matches, judge } };
}

function scaleFrom(game: Game, opening: Situation): Scale {
  let isScored: boolean | undefined;
  return { forecast: forecastFrom(game, opening), isScored: () => (isScored ??= endsWithScores(game, opening)) };
}

const round = (chance: number): number => Math.round(chance * 1000) / 1000;

const isProven = ({ ideal, played }: Comparison): boolean => ideal.proven && played.proven;

function lossOf(compared: Comparison, seat: Seat): number {
  const [most, kept] = [compared.ideal.chances[seat], compared.played.chances[seat]];
  // A certain win that becomes a certain draw is the whole chance of winning gone.
  return isProven(compared) && most === 1 && kept < 1 ? 1 : round(Math.max(0, most - kept));
}

/** A search cannot play a resignation. The seat's team keeps its chance or, with none, the rivals share it out. */
function afterResigning(game: Game, { chances }: Value, seat: Seat): Value {
  const teams = teamsOf(game, chances.length);
  const rest = teams.filter((team) => team === teams[seat]).length > 1 ? 1 : 1 - chances[seat];
  const shareOf = (chance: number): number => (rest > 0 ? Math.min(1, chance / rest) : 1 / (chances.length - 1));
  return { chances: chances.map((chance, other) => (other === seat ? 0 : shareOf(chance))), proven: false };
}
