// Plays one match of a run, and keeps what the statistics need of it.

import {
  type Action,
  act,
  createRandom,
  type Game,
  KnockonError,
  legalActions,
  type MatchRecord,
  makeRecord,
  type Outcome,
  type RecordedAction,
  situationFor,
  start,
  unwrap,
} from "knockon";
import type { Decision, FallbackReason, Question } from "knockon/bots";
import { stuck } from "../../core/internal.ts";
import { MatchStats, type Measures } from "../analyze/match-stats.ts";
import { nextToAct } from "../next-to-act.ts";
import { digest } from "./fingerprint.ts";
import type { Plan } from "./plan.ts";
import type { Schedule } from "./schedule.ts";

/** How the bot in one seat used its time. */
export interface Thinking {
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

export async function playMatch(setup: MatchSetup, number: number): Promise<MatchResult> {
  try {
    return await play(setup, number);
  } catch (error) {
    if (!(error instanceof KnockonError)) throw error;
    const advice = "knockon check finds such faults, with a short record of each.";
    throw new KnockonError(
      error.code,
      `In game ${number}: ${error.message.replace(/\.?$/, ".")} ${advice}`,
      error.cause,
    );
  }
}

async function play({ game, plan, schedule, think }: MatchSetup, number: number): Promise<MatchResult> {
  const { seed, variant, lineup } = schedule.fixture(number);
  const setting = { seats: plan.seats, seed, options: schedule.variants[variant].options };
  const stats = plan.track && new MatchStats(game, plan.track);
  const rules = stats?.game ?? game;
  const opening = createRandom(`${seed} opening`);
  // Hashed, since the match's seed would tell a bot every secret.
  const botSeed = digest(`${plan.seed} bots ${number}`);
  const seats = lineup.map((): Thinking => ({ actions: 0, ms: 0, longestMs: 0, reasons: {} }));
  const actions: RecordedAction[] = [];

  let { match, steps } = unwrap(start(rules, setting));
  while (match.outcome === null && actions.length < plan.maxActions) {
    // A list can run to a million actions, and a bot makes its own where there are no secrets.
    const listed = !!game.view || !!stats || match.active.length > 1 || actions.length < plan.opening;
    const [seat, legal] = listed
      ? nextToAct(match.active, (active) => legalActions(game, match, active))
      : [match.active[0]];
    if (seat === undefined) throw stuck(match);
    let action: Action;
    if (legal && actions.length < plan.opening) action = opening.pick(legal);
    else {
      const { timeMs, iterations } = plan.bots[lineup[seat]];
      const situation = situationFor(game, match, seat);
      const question = { situation, legal, seed: `${botSeed} ${actions.length}`, timeMs, iterations };
      const decision = await think(lineup[seat], question);
      note(seats[seat], decision);
      action = decision.action;
    }
    actions.push({ seat, type: action.type, input: action.input });
    stats?.before();
    ({ match, steps } = unwrap(act(rules, match, seat, action)));
    stats?.after(seat, legal?.length ?? 0, steps, plan.seats);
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

function note(thinking: Thinking, { ms, fallback, detail }: Decision): void {
  thinking.actions++;
  thinking.ms += ms;
  thinking.longestMs = Math.max(thinking.longestMs, ms);
  if (fallback === null) return;
  thinking.reasons[fallback] = (thinking.reasons[fallback] ?? 0) + 1;
  thinking.detail ??= detail?.slice(0, 300);
}
