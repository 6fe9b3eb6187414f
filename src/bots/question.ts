// What a host, which has the true match, gives a bot.

import {
  type Action,
  canSample,
  createRandom,
  type Game,
  type GameTypes,
  type Match,
  openActions,
  type Random,
  type Seat,
  type Situation,
  situationFor,
} from "knockon";
import { checkLegal, isAnytime, sampleMatch } from "../core/internal.ts";
import { optionsIn, randomOption, wholeActions } from "./moves/options.ts";
import type { Question } from "./run-bot.ts";

/** How many inputs stand for a form that a bot cannot walk for itself. */
const STAND_INS = 256;
const COMPARISONS = 3;
/** How many anytime actions a bot may take between two ordinary actions. */
const MAX_ANYTIME = 2;

export interface BotQuestionOptions {
  /** Seeds the bot's generator. It must not be the match's seed, from which secrets follow. */
  readonly seed: string;
  /** Whether the bot may take `anytime` actions. True by default. */
  readonly anytime?: boolean | undefined;
}

/** All of a question for a seat's bot but its budget, or null if the seat has nothing that a bot could do. */
export function botQuestion<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  seat: Seat,
  { seed, anytime = true }: BotQuestionOptions,
): Question<T["view"], T["action"]> | null {
  const all = openActions(game, match, seat);
  const open = all.filter((action) => anytime || !action.anytime);
  const random = createRandom(`${seed} question`);
  // A text form with nothing to suggest is open to people only.
  const usable = open.filter(({ type, form }) => !form || anyInput(game, match, seat, type, random) !== null);
  if (usable.length === 0) return null;
  const situation = situationFor(game, match, seat);
  const types = usable.map(({ type }) => type);
  if (!game.view) return usable.length === all.length ? { situation, seed } : { situation, types, seed };

  const { listed, forms } = optionsIn(game, match, seat, types);
  const walkable = forms.filter((type) => isAlikeInSamples(game, match, situation, type, random));
  const rest = { listed, forms: forms.filter((type) => !walkable.includes(type)) };
  const { actions } = wholeActions(game, match, seat, rest, { most: STAND_INS, drawn: STAND_INS, random });
  return { situation, legal: actions, ...(walkable.length > 0 && { types: walkable }), seed };
}

function anyInput(game: Game, match: Match, seat: Seat, type: string, random: Random): Action | null {
  return randomOption(game, () => match, seat, { listed: [], forms: [type] }, random);
}

/** A form may show what the view does not, such as the top cards of a deck. A sample then has other inputs for it. */
function isAlikeInSamples(game: Game, match: Match, situation: Situation, type: string, random: Random): boolean {
  if (!canSample(game)) return false;
  const seat = situation.seat as Seat;
  const carries = (from: Match, to: Match): boolean =>
    checkLegal(game, to, seat, anyInput(game, from, seat, type, random)).ok;
  for (let n = 0; n < COMPARISONS; n++) {
    const sample = sampleMatch(game, situation, random);
    if (!carries(match, sample) || !carries(sample, match)) return false;
  }
  return true;
}

/** Limits the `anytime` actions of the bots in one match, so that they cannot keep it from moving on. */
export interface AnytimeQuota {
  /** Call it after every action, whoever took it. */
  note(seat: Seat, action: Action): void;
  /** Call it after a bot has declined. That seat is not asked out of turn again until the next action. */
  declined(seat: Seat): void;
  /** What to give `botQuestion` as `anytime`. */
  allows(seat: Seat): boolean;
}

export function anytimeQuota(game: Game): AnytimeQuota {
  const taken = new Map<Seat, number>();
  const declined = new Set<Seat>();
  return {
    note(seat, { type }) {
      declined.clear();
      if (isAnytime(game, type)) taken.set(seat, (taken.get(seat) ?? 0) + 1);
      else taken.clear();
    },
    declined: (seat) => void declined.add(seat),
    allows: (seat) => !declined.has(seat) && (taken.get(seat) ?? 0) < MAX_ANYTIME,
  };
}
