// Follows a model's strength through a training. Each checkpoint is measured against the reference: the last model that
// was measurably better than the reference before it. Changing the reference seldom keeps the noise of the measurements
// from adding up along the curve, and shows up a slow decline that no two neighbouring checkpoints would.

import type { Game } from "knockon";
import type { Model } from "../../bots/model/format.ts";
import type { Comparison } from "../../bots/model/learn/index.ts";
import { isCooperative } from "../../core/internal.ts";
import { eloLead } from "../stats/ratings.ts";

/** In standard errors. Chance alone gives such a difference in fewer than 1 of 100 measurements. */
const MEASURABLE = 2.5;

interface Verdict {
  /** Elo points above random play or, where no seat has a rival, the mean score. null if no game was finished. */
  readonly strength: number | null;
  /** Whether the model is measurably worse than the reference. */
  readonly worse: boolean;
}

/** Models are compared with the fewest seats above one that they are trained for. */
export const measureOf = (game: Game, seats: readonly number[]): "rating" | "score" =>
  isCooperative(game, seats.find((count) => count > 1) ?? 1) ? "score" : "rating";

/** Several threads' results as one. */
export function combine(results: readonly Comparison[]): Comparison {
  const played = results.filter(({ games }) => games > 0);
  const mean = (of: readonly Comparison[], key: "points" | "score"): number =>
    of.reduce((sum, result) => sum + result.games * (result[key] ?? 0), 0) / gamesOf(of);
  const gamesOf = (of: readonly Comparison[]): number => of.reduce((sum, { games }) => sum + games, 0);
  const scored = played.filter(({ score }) => score !== null);
  return {
    games: gamesOf(played),
    points: played.length > 0 ? mean(played, "points") : 0,
    score: scored.length > 0 ? mean(scored, "score") : null,
  };
}

export interface Judge {
  /** Whom the next model must play. null is random play. */
  readonly rival: Model | null;
  judge(model: Model, result: Comparison): Verdict;
}

/** For games with rivals. A resumed run starts from the model in the file and its rating. */
export class RatingJudge implements Judge {
  rival: Model | null;
  private rating: number;

  constructor(rival: Model | null, rating: number) {
    this.rival = rival;
    this.rating = rating;
  }

  judge(model: Model, { games, points }: Comparison): Verdict {
    if (games === 0) return { strength: null, worse: false };
    const strength = this.rating + eloLead(points, games);
    // Between equals, the points of a game have a standard deviation of at most a half.
    const lead = ((points - 0.5) * Math.sqrt(games)) / 0.5;
    const worse = this.rival !== null && lead < -MEASURABLE;
    if (lead > MEASURABLE) [this.rival, this.rating] = [model, strength];
    return { strength: Math.round(strength), worse };
  }
}

/** For games in which all seats are one team. The model plays every seat, and its mean reward is compared. */
export class ScoreJudge implements Judge {
  readonly rival = null;
  private reference: Comparison | null = null;

  judge(_model: Model, result: Comparison): Verdict {
    if (result.games === 0) return { strength: null, worse: false };
    const lead = this.reference ? leadOver(result, this.reference) : Number.POSITIVE_INFINITY;
    if (lead > MEASURABLE) this.reference = result;
    return { strength: Math.round(1000 * (result.score ?? result.points)) / 1000, worse: lead < -MEASURABLE };
  }
}

/** In standard errors. Rewards run from 0 to 1, so their variance is at most mean × (1 − mean). */
function leadOver(a: Comparison, b: Comparison): number {
  const mean = combine([a, b]).points;
  return (a.points - b.points) / Math.sqrt(mean * (1 - mean) * (1 / a.games + 1 / b.games)) || 0;
}
