// Looks one action ahead: plays each candidate on a copy of the match, and has the model judge the result. That shows
// whatever the action reveals, so it is only for games without secrets.

import { type Action, type Match, type Random, type Seat, simulate } from "knockon";
import { chanceUsed, copy, listUpTo, withOtherChance } from "../../core/internal.ts";
import { isDraft } from "../moves/draft.ts";
import type { SearchBudget } from "../search/budget.ts";
import { hashAction } from "../search/hash.ts";
import { likeliestActions } from "./likeliest.ts";
import { type Choice, type Player, type Ply, WHOLE } from "./player.ts";

/** The shares of a search's budget at which playing actions ends, and judging them. */
const SHARE = { playing: 0.45, judging: 0.95 };
/** Of what is left after playing, this much goes on judging each action once, and the rest on the best with more lucks. */
const FIRST_LOOK = 0.35;

/** How hard to look where there are too many actions to judge them all. */
export interface Effort {
  /** How many of the policy's likeliest actions are played. */
  readonly likeliest: number;
  /** If there are no more actions than this, the others are played too. */
  readonly all: number;
  /** How many the model judges: those that `evaluate`, which is quicker, likes best. */
  readonly judged: number;
  /** While chance is involved and more than this many are left, the better half is judged again with more lucks. */
  readonly kept: number;
}

export interface Trial extends Choice {
  /** Each seat's expected reward after the action. */
  readonly values: readonly number[];
  readonly usesChance: boolean;
}

export const isShort = ({ moves }: Ply): boolean => moves.length <= WHOLE && !moves.some(isDraft);

/** The trials of one position, which must be the one that the player last read. */
export class Trials {
  private readonly player: Player;
  private readonly match: Match;
  private readonly seat: Seat;
  private readonly random: Random;
  private readonly budget: SearchBudget | null;

  constructor(player: Player, match: Match, random: Random, budget: SearchBudget | null = null) {
    this.player = player;
    this.match = match;
    this.seat = player.position.seat;
    this.random = random;
    this.budget = budget;
  }

  /** Tries every move of a short ply. Of any other, it gives only the best few actions. */
  run(ply: Ply, effort: Effort): Trial[] {
    if (isShort(ply)) {
      const choices = ply.moves.map((move, place): Choice => ({ action: move as Action, path: [[ply, place]] }));
      return this.judge(choices, Infinity);
    }
    const choices = this.screen(ply, effort);
    const used = this.budget?.used ?? 0;
    return this.narrow(this.judge(choices, used + FIRST_LOOK * (SHARE.judging - used)), effort.kept);
  }

  /**
   * Judges the better half again with twice as many lucks, and so on (sequential halving; Karnin, Koren and Somekh, 2013).
   * The last few thus meet enough lucks to show a risk that is rare but large.
   */
  private narrow(first: Trial[], kept: number): Trial[] {
    const { seat } = this;
    let trials = first;
    for (let lucks = 1; trials.length > kept && trials.some(({ usesChance }) => usesChance); ) {
      trials = trials.toSorted((a, b) => b.values[seat] - a.values[seat]).slice(0, Math.ceil(trials.length / 2));
      for (const enough = 2 * lucks + 1; lucks < enough; lucks++) {
        const again = this.judge(trials, SHARE.judging);
        if (again.length < trials.length || this.isPast(SHARE.judging)) return trials;
        trials = trials.map((trial, place) => ({
          ...trial,
          values: trial.values.map((mean, each) => (lucks * mean + again[place].values[each]) / (lucks + 1)),
        }));
      }
    }
    return trials;
  }

  /** Plays actions from the position, all with the same luck, which is not the match's own. */
  private withNewLuck(): (choice: Choice) => Match {
    const world = simulate(this.player.game, withOtherChance(this.match, this.random));
    return ({ action }) => {
      const next = world.clone();
      next.apply(typeof action.input === "object" ? copy(action) : action, this.seat);
      this.budget?.position();
      return next.match;
    };
  }

  private isPast(share: number): boolean {
    return this.budget !== null && this.budget.used > share;
  }

  private judge(choices: readonly Choice[], share: number): Trial[] {
    const after = this.withNewLuck();
    const trials: Trial[] = [];
    for (const choice of choices) {
      const next = after(choice);
      const { action, path } = choice;
      trials.push({ action, path, values: this.player.judge(next), usesChance: chanceUsed(next) > 0 });
      // A judgement can cost as much as hundreds of actions, so the budget's own count would read the time too late.
      this.budget?.checkTime();
      if (this.isPast(share)) break;
    }
    return trials;
  }

  /** The actions that lead furthest ahead by `evaluate`, the best first. */
  private screen(ply: Ply, effort: Effort): Choice[] {
    const { player, match, seat, random } = this;
    if (!player.game.evaluate) return [...likeliestActions(player, match, ply, effort.judged, random)];
    const standings = player.standings(match);
    const leadIn = (next: Match): number =>
      next.outcome ? 1000 * (standings.final(next)[seat] - 0.5) : standings.leads(next)[seat];
    const played: { choice: Choice; lead: number; usesChance: boolean }[] = [];
    let after = this.withNewLuck();
    for (const choice of this.candidates(ply, effort)) {
      const next = after(choice);
      played.push({ choice, lead: leadIn(next), usesChance: chanceUsed(next) > 0 });
      if (this.isPast(SHARE.playing)) break;
    }
    // The sort is stable, so among equals the policy's first choices come first.
    const best = (count: number) => played.sort((a, b) => b.lead - a.lead).slice(0, count);
    // Of many actions, some will happen to suit one luck. So the leaders must do as well with another.
    after = this.withNewLuck();
    for (const each of best(2 * effort.judged))
      if (each.usesChance) each.lead = Math.min(each.lead, leadIn(after(each.choice)));
    return best(effort.judged).map(({ choice }) => choice);
  }

  private *candidates(ply: Ply, effort: Effort): Generator<Choice> {
    const { player, match, seat, random } = this;
    const given = new Set<number>();
    for (const choice of likeliestActions(player, match, ply, effort.likeliest, random)) {
      if (effort.all > 0) given.add(hashAction(choice.action, seat));
      yield choice;
    }
    if (effort.all === 0) return;
    const types = [...new Set(ply.moves.map(({ type }) => type))];
    const { actions, count } = listUpTo(player.game, match, seat, effort.all, types, false);
    for (const action of count <= effort.all ? random.shuffle(actions) : [])
      if (!given.has(hashAction(action, seat))) yield { action, path: [] };
  }
}
