// Tests whether an analysis's figures on balance depend on the bots' strength, by playing the same seeds at another budget.

import type { LoadedGame } from "knockon/bots/node";
import { contest } from "../arena/arena.ts";
import type { BalanceResult } from "../arena/balance.ts";
import { type PlaySettings, type Prepared, prepare } from "../arena/plan.ts";
import type { RunSettings } from "../arena/run.ts";
import type { BotResult } from "../arena/standings.ts";
import type { Executor } from "../arena/thread-executor.ts";
import type { Estimate } from "../stats/tally.ts";
import { showValue, showVariant } from "../variants.ts";

/** One figure on balance, at both strengths. */
interface Figure {
  readonly name: string;
  /** A share or a rate runs from 0 to 1. */
  readonly unit: "share" | "score";
  readonly weaker: Estimate;
  readonly stronger: Estimate;
  /** The stronger less the weaker. The intervals are widened so that all of them hold together, at 95%. */
  readonly change: Estimate;
  /** Whether that interval leaves out zero. */
  readonly changed: boolean;
}

export interface StrengthTest {
  readonly weaker: { readonly budget: BotResult["budget"]; readonly games: number };
  readonly stronger: { readonly budget: BotResult["budget"]; readonly games: number };
  /** "untested" if the bot played the same games at both budgets. */
  readonly verdict: "holds" | "changes" | "untested";
  readonly figures: readonly Figure[];
}

export interface Retest {
  readonly game: LoadedGame;
  /** The analysis's own matches: their plan, their results, and how the first of them went. */
  readonly base: Prepared;
  readonly result: BalanceResult & { readonly budget: BotResult["budget"] };
  readonly courses: readonly string[];
  readonly games: number;
}

const FACTOR = 4;

export async function testStrength(
  executor: Executor,
  settings: PlaySettings & RunSettings,
  { game, base, result, courses, games }: Retest,
): Promise<StrengthTest> {
  const [{ iterations, timeMs = 0 }] = base.plan.bots;
  const own = iterations ?? timeMs;
  const isWeaker = own >= FACTOR;
  const budget = `${isWeaker ? Math.round(own / FACTOR) : own * FACTOR}${iterations === undefined ? "ms" : ""}`;
  const prepared = await prepare(game, [`${base.sources.bots[0]}@${budget}`], { ...settings, seats: base.plan.seats });
  const resume = settings.resume === undefined ? undefined : `${settings.resume}.retest`;
  let differs = false;
  const { bots, ...again } = await contest(
    executor,
    { ...settings, resume, records: undefined },
    {
      prepared,
      games,
      stage: "games at another strength",
      observe({ number, course }) {
        differs ||= number < courses.length && course !== courses[number];
      },
    },
  );
  const other = { ...again, budget: bots[0].budget };
  const [weaker, stronger] = isWeaker ? [other, result] : [result, other];
  const figures = compareFigures(weaker, stronger);
  return {
    weaker: { budget: weaker.budget, games: weaker.games },
    stronger: { budget: stronger.budget, games: stronger.games },
    verdict: !differs ? "untested" : figures.some(({ changed }) => changed) ? "changes" : "holds",
    figures,
  };
}

function figuresOf({ cooperative, seats, drawRate, seatOptions, variants }: BalanceResult) {
  const figures = new Map<string, { unit: Figure["unit"]; estimate: Estimate }>();
  const add = (name: string, estimate: Estimate | null, unit: Figure["unit"] = "share"): unknown =>
    estimate && figures.set(name, { unit, estimate });
  if (cooperative) {
    add("Wins", cooperative.winRate);
    add("Mean score", cooperative.score, "score");
  } else {
    for (const [seat, { share }] of seats.entries()) add(`Seat ${seat}`, share);
    add("Draws", drawRate);
  }
  for (const { option, value, share } of seatOptions) add(`${option}: ${showValue(value)}`, share);
  for (const { options, seats } of variants)
    add(`${cooperative ? "Wins" : "Seat 0"} with ${showVariant(options)}`, seats[0].share);
  return figures;
}

function compareFigures(weaker: BalanceResult, stronger: BalanceResult): Figure[] {
  const [before, after] = [figuresOf(weaker), figuresOf(stronger)];
  // Among n intervals at 95%, one is likely to miss. This factor is a little above Bonferroni's.
  const widening = Math.sqrt(1 + (2 * Math.log(after.size)) / 1.96 ** 2);
  return [...after].flatMap(([name, { unit, estimate: to }]) => {
    const from = before.get(name)?.estimate;
    if (!from) return [];
    // Newcombe's interval for a difference.
    const value = to.value - from.value;
    const low = value - widening * Math.hypot(to.value - to.low, from.high - from.value);
    const high = value + widening * Math.hypot(to.high - to.value, from.value - from.low);
    return [{ name, unit, weaker: from, stronger: to, change: { value, low, high }, changed: low > 0 || high < 0 }];
  });
}
