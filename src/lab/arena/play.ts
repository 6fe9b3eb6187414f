// Plays one match of a run, and keeps what the statistics need of it.

import {
  type Action,
  act,
  createRandom,
  type Game,
  KnockonError,
  type Match,
  type MatchRecord,
  makeRecord,
  type Outcome,
  type Random,
  type RecordedAction,
  type Seat,
  start,
  unwrap,
} from "knockon";
import { anytimeQuota, botQuestion, type Decision, type FallbackReason, type Question } from "knockon/bots";
import { optionsIn, randomOption } from "../../bots/moves/options.ts";
import { checkLegal, traitsOf } from "../../core/internal.ts";
import { MatchStats, type Measures } from "../analyze/match-stats.ts";
import { digest } from "./fingerprint.ts";
import type { Plan } from "./plan.ts";
import type { Schedule } from "./schedule.ts";

/** How the bot in one seat used its time. */
export interface Thinking {
  /** Its decisions, those to decline included. */
  actions: number;
  ms: number;
  longestMs: number;
  reasons: Partial<Record<FallbackReason, number>>;
  /** What went wrong in its first fallback. */
  detail?: string | undefined;
}

/** What is kept of one match. It is JSON. */
export interface MatchResult {
  readonly number: number;
  /** null if it was stopped at the limit on actions. */
  readonly outcome: Outcome | null;
  readonly actions: number;
  readonly turns: number;
  /** Equal for matches that went the same way. */
  readonly course: string;
  readonly seats: readonly Thinking[];
  readonly record?: MatchRecord;
  readonly measures?: Measures;
}

export interface MatchSetup {
  readonly game: Game;
  readonly plan: Plan;
  readonly schedule: Schedule;
  /** Asks the plan's bot at this place. */
  think(bot: number, question: Question): Promise<Decision>;
}

const NEEDS_SUGGEST = "A bot fills in free text only from the form's `suggest`.";

export async function playMatch(setup: MatchSetup, number: number): Promise<MatchResult> {
  try {
    return await play(setup, number);
  } catch (error) {
    if (!(error instanceof KnockonError)) throw error;
    // The check writes texts of its own, so it finds no fault in a form that only people can fill in.
    const advice = error.message.endsWith(NEEDS_SUGGEST)
      ? ""
      : " knockon check finds such faults, with a short record of each.";
    throw new KnockonError(
      error.code,
      `In game ${number}: ${error.message.replace(/\.?$/, ".")}${advice}`,
      error.cause,
    );
  }
}

async function play({ game, plan, schedule, think }: MatchSetup, number: number): Promise<MatchResult> {
  const { seed, variant, lineup } = schedule.fixture(number);
  const setting = { seats: plan.seats, seed, options: schedule.variants[variant].options };
  const stats = plan.track && new MatchStats(game, plan.track, `${seed} probes`);
  const rules = stats?.game ?? game;
  const random = createRandom(`${seed} opening`);
  const order = createRandom(`${seed} order`);
  // Hashed, since the match's seed would tell a bot every secret.
  const botSeed = digest(`${plan.seed} bots ${number}`);
  const seats = lineup.map((): Thinking => ({ actions: 0, ms: 0, longestMs: 0, reasons: {} }));
  const actions: RecordedAction[] = [];
  const quota = anytimeQuota(game);
  let { match, steps } = unwrap(start(rules, setting));

  /** The action of a seat's bot, or null if it has none or declines. */
  async function ask(seat: Seat): Promise<Action | null> {
    const isActive = match.active.includes(seat);
    const asking = { seed: `${botSeed} ${actions.length}${isActive ? "" : ` ${seat}`}`, anytime: quota.allows(seat) };
    const question = botQuestion(game, match, seat, asking);
    if (question === null) return null;
    const { timeMs, iterations } = plan.bots[lineup[seat]];
    const decision = await think(lineup[seat], { ...question, timeMs, iterations });
    // The bot checked a form's input on a sample, and `refuse` may read a secret.
    const checked = question.types && !decision.declined && checkLegal(game, match, seat, decision.action);
    if (checked && !checked.ok) {
      note(seats[seat], { ...decision, fallback: "illegal", detail: checked.error.message });
      return isActive ? anyAction(game, match, seat, random) : null;
    }
    note(seats[seat], decision);
    return decision.declined ? null : decision.action;
  }

  /** Seats out of turn are asked first. Among seats that may act at once the order is random, which favours none. */
  async function next(): Promise<[Seat, Action]> {
    const { active } = match;
    const inOpening = actions.length < plan.opening;
    const others =
      traitsOf(game).anytime && !inOpening ? [...lineup.keys()].filter((seat) => !active.includes(seat)) : [];
    for (const seat of [...order.shuffle(others), ...order.shuffle([...active])]) {
      const action = inOpening ? anyAction(game, match, seat, random) : await ask(seat);
      if (action !== null) return [seat, action];
    }
    throw new KnockonError("stuck", `Seat ${active[0]} has no action that a bot could take. ${NEEDS_SUGGEST}`);
  }

  while (match.outcome === null && actions.length < plan.maxActions) {
    const [seat, action] = await next();
    actions.push({ seat, type: action.type, input: action.input });
    quota.note(seat, action);
    stats?.before(match, seat);
    ({ match, steps } = unwrap(act(rules, match, seat, action)));
    stats?.after(seat, steps, plan.seats);
  }
  return {
    number,
    outcome: match.outcome,
    actions: actions.length,
    turns: match.turn,
    course: digest(JSON.stringify([lineup, actions, match.state])).slice(0, 12),
    seats,
    ...(plan.records && { record: makeRecord(game, setting, actions) }),
    ...(stats && { measures: stats.measures() }),
  };
}

function anyAction(game: Game, match: Match, seat: Seat, random: Random): Action | null {
  return randomOption(game, () => match, seat, optionsIn(game, match, seat), random);
}

function note(thinking: Thinking, { ms, fallback, detail }: Decision): void {
  thinking.actions++;
  thinking.ms += ms;
  thinking.longestMs = Math.max(thinking.longestMs, ms);
  if (fallback === null) return;
  thinking.reasons[fallback] = (thinking.reasons[fallback] ?? 0) + 1;
  thinking.detail ??= detail?.slice(0, 300);
}
