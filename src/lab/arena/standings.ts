// Statistics about the bots: results, pairwise comparisons, ratings and thinking time.

import type { FallbackReason } from "knockon/bots";
import { rate } from "../stats/ratings.ts";
import { SequentialTest, type Verdict } from "../stats/sequential.ts";
import { type Estimate, Tally } from "../stats/tally.ts";
import type { Entrant, Plan } from "./plan.ts";
import type { MatchResult, Thinking } from "./play.ts";
import { type Points, tableScore } from "./points.ts";
import type { Fixture } from "./schedule.ts";

export interface BotResult {
  readonly id: string;
  /** Its id, with its own budget or its number where that tells it from another. */
  readonly name: string;
  readonly budget: { readonly iterations: number } | { readonly timeMs: number };
  readonly games: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly winRate: Estimate;
  /** Its part of the points. With two seats, a draw is half a win. */
  readonly share: Estimate;
  /** On the Elo scale, with the bots' mean at 0. */
  readonly rating: Estimate;
  /** The mean of the game's own scores, if it has any. */
  readonly score: Estimate | null;
  readonly actions: number;
  readonly meanMs: number;
  readonly longestMs: number;
  readonly fallbacks: number;
  readonly fallbackReasons: Readonly<Partial<Record<FallbackReason, number>>>;
  readonly firstFallback: string | null;
}

/** How often one bot finished ahead of another, a tie counting half. Both are places in `bots`. */
export interface PairResult {
  readonly bot: number;
  readonly against: number;
  readonly games: number;
  readonly share: Estimate;
}

/** How one bot came out of one match. */
interface Finish {
  readonly bot: number;
  readonly won: boolean;
  readonly score: number;
}

class Standing {
  readonly counts = { wins: 0, draws: 0, losses: 0 };
  readonly thinking: Thinking = { actions: 0, ms: 0, longestMs: 0, reasons: {} };
  readonly wins = new Tally();
  readonly share = new Tally();
  readonly score = new Tally();
  /** Against each other bot, and against all. */
  readonly against: readonly Tally[];
  readonly ahead = new Tally();

  constructor(bots: number) {
    this.against = Array.from({ length: bots }, () => new Tally());
  }

  addThinking({ actions, ms, longestMs, reasons, detail }: Thinking): void {
    const { thinking } = this;
    thinking.actions += actions;
    thinking.ms += ms;
    thinking.longestMs = Math.max(thinking.longestMs, longestMs);
    thinking.detail ??= detail;
    for (const [reason, times] of Object.entries(reasons) as [FallbackReason, number][])
      thinking.reasons[reason] = (thinking.reasons[reason] ?? 0) + times;
  }

  result({ id, name, iterations, timeMs = 0 }: Entrant, rating: Estimate): BotResult {
    const { actions, ms, longestMs, reasons, detail } = this.thinking;
    return {
      id,
      name,
      budget: iterations === undefined ? { timeMs } : { iterations },
      games: this.share.count,
      ...this.counts,
      winRate: this.wins.rate(),
      share: this.share.rate(),
      rating,
      score: this.score.mean(),
      actions,
      meanMs: ms / (actions || 1),
      longestMs,
      fallbacks: Object.values(reasons).reduce((sum, times) => sum + times, 0),
      fallbackReasons: reasons,
      firstFallback: detail ?? null,
    };
  }
}

/** How the bots compare. */
export class Standings {
  private readonly plan: Plan;
  private readonly standings: readonly Standing[];
  private readonly test: SequentialTest;
  /** Of the set that is under way: the finishes in a cooperative game, and how bot 0 did against bot 1. */
  private alone: Finish[] = [];
  private duels: number[] = [];

  constructor(plan: Plan, margin: number) {
    this.plan = plan;
    this.standings = plan.bots.map(() => new Standing(plan.bots.length));
    this.test = new SequentialTest(margin);
  }

  add({ set, lineup }: Fixture, result: MatchResult, { draw, shares, scores }: Points): void {
    const { cooperative } = this.plan;
    const finishes = [...new Set(lineup)].map((bot): Finish => {
      const standing = this.standings[bot];
      const seats = lineup.flatMap((other, seat) => (other === bot ? [seat] : []));
      const share = cooperative ? shares[0] : seats.reduce((sum, seat) => sum + shares[seat], 0);
      const won = !draw && share > 0;
      standing.counts[draw ? "draws" : won ? "wins" : "losses"]++;
      standing.wins.add(set, +won);
      standing.share.add(set, share);
      for (const seat of seats) {
        standing.addThinking(result.seats[seat]);
        if (scores) standing.score.add(set, scores[seat]);
      }
      if (cooperative) return { bot, won, score: scores ? tableScore(scores) : 0 };
      // Among rivals, scores rank those who did not win. They do not break a draw or a shared win.
      const ranks = scores && !(draw || won);
      return { bot, won, score: ranks ? Math.max(...seats.map((seat) => scores[seat])) : 0 };
    });
    const met = cooperative ? this.alone : [];
    for (const finish of finishes) {
      for (const other of met) this.compare(set, finish, other);
      met.push(finish);
    }
  }

  private compare(set: number, a: Finish, b: Finish): void {
    const lead = (1 + Math.sign(+a.won - +b.won || a.score - b.score)) / 2;
    for (const [one, other, share] of [[a.bot, b.bot, lead] as const, [b.bot, a.bot, 1 - lead] as const]) {
      this.standings[one].against[other].add(set, share);
      this.standings[one].ahead.add(set, share);
      if (one === 0 && other === 1) this.duels.push(share);
    }
  }

  closeSet(): void {
    if (this.duels.length > 0) this.test.add(this.duels.reduce((sum, share) => sum + share) / this.duels.length);
    this.alone = [];
    this.duels = [];
  }

  get verdict(): Verdict {
    return this.test.verdict;
  }

  results(): { bots: BotResult[]; pairs: PairResult[] } {
    const { standings, plan } = this;
    const ratings = rate(
      standings.map(({ against }) => against),
      standings.map(({ ahead }) => ahead.rate()),
    );
    return {
      bots: standings.map((standing, bot) => standing.result(plan.bots[bot], ratings[bot])),
      pairs: standings.flatMap(({ against }, bot) =>
        against.flatMap((tally, other) =>
          other > bot && tally.count > 0 ? [{ bot, against: other, games: tally.count, share: tally.rate() }] : [],
        ),
      ),
    };
  }
}
