// Runs one decision of a bot: builds its `Turn`, checks its answer, and falls back to a legal action if it fails.

import {
  type Action,
  canSample,
  createRandom,
  type Game,
  type GameTypes,
  imagine,
  KnockonError,
  type Situation,
} from "knockon";
import { copy, isObject, quote, stuck, traitsOf } from "../core/internal.ts";
import type { Bot, Decision, FallbackReason, Turn } from "./bot.ts";
import { type Budget, checkBudget, countdown } from "./budget.ts";
import { Legality } from "./legality.ts";
import { DECLINE, randomOption, setOptions } from "./moves/options.ts";
import { samplesOf } from "./search/samples.ts";

/** One decision to be made. */
export interface Question<View = unknown, A = Action> extends Budget {
  /** From `situationFor`, for the seat that is asked. One that is not active is asked out of turn. */
  readonly situation: Situation<View>;
  /** From `legalActions`, for that seat. A game without `view` needs none, which spares a host its long lists. */
  readonly legal?: readonly A[] | undefined;
  /** Types of action that are legal besides those in `legal`, and are found from the rules. `botQuestion` sets it. */
  readonly types?: readonly string[] | undefined;
  /** Seeds the bot's generator. It must not be the match's seed, from which secrets follow. */
  readonly seed: string;
}

export interface RunOptions<T extends GameTypes = GameTypes>
  extends Question<NoInfer<T["view"]>, NoInfer<T["action"]>> {
  readonly game: Game<T>;
  readonly bot: Bot;
  /** The time in milliseconds, such as `() => performance.now()`. Needed for a budget in time. */
  readonly now?: (() => number) | undefined;
}

/** A decision, with null for its action if the bot gave no legal one. */
export interface Verdict extends Omit<Decision, "action" | "declined"> {
  readonly action: Action | null;
}

/** What a worker wants to know of a turn as it runs. */
export interface Observer {
  started(): void;
  offered(action: Action): void;
  describe(error: unknown): string;
  /** How long the bot may think after all. A busy server lowers it during the turn. */
  readonly allowedMs?: (() => number) | undefined;
}

/** Once a bot has read `legal`, a search that it calls uses that list, unless forms have made it longer than this. */
const MAX_NARROWED = 5000;

const isOutOfTurn = ({ seat, active }: Situation): boolean => !active.includes(seat as number);

const QUIET: Observer = {
  started() {},
  offered() {},
  describe: (error) => (error instanceof Error ? error.message : quote(error)),
};

/**
 * Runs a bot in the calling thread. A bot that throws or answers illegally gets a fallback, as under
 * the clock, but nothing here can stop one that runs on.
 */
export async function runBot<T extends GameTypes>(options: RunOptions<T>): Promise<Decision<T["action"]>> {
  checkQuestion(options.game, options);
  if (options.iterations === undefined && !options.now) {
    throw new KnockonError("bad-setting", "A budget in time needs a clock: give now: () => performance.now().");
  }
  // The view of a game without secrets is the match's own state.
  return decide(options.game, options, await consult({ ...options, situation: copy(options.situation) }, QUIET));
}

export function checkQuestion(game: Game, question: Question): void {
  checkBudget(question);
  const { situation, legal, types, seed } = question;
  if (typeof seed !== "string") throw new KnockonError("bad-seed", `The seed must be text, not ${quote(seed)}.`);
  const { seat, outcome, eliminated } = situation;
  const { anytime, forms } = traitsOf(game);
  const mayAct = seat !== null && (!isOutOfTurn(situation) || (anytime && !outcome && !eliminated.includes(seat)));
  if (!mayAct || (legal?.length === 0 && !types?.length)) {
    throw new KnockonError("not-active", `Seat ${seat} has no legal action for a bot to choose.`);
  }
  if (legal === undefined && game.view && !(forms && canSample(game))) {
    throw new KnockonError("no-legal", `${game.id} has secrets, so a bot must be given its legal actions.`);
  }
}

/** Completes a verdict that has no action: out of turn the bot declines, and otherwise it acts at random. */
export function decide(game: Game, question: Question, { action, ...rest }: Verdict): Decision {
  const { situation, legal, types, seed } = question;
  if (isOutOfTurn(situation) && (action ?? DECLINE).type === DECLINE.type)
    return { action: DECLINE, ...rest, declined: true };
  if (action !== null) return { action, ...rest };
  const random = createRandom(`${seed} fallback`);
  const seat = situation.seat as number;
  // The host runs this, so it avoids making a list where the rules can pick without one.
  if (!legal && !types) return { action: copy(imagine(game, situation, random).randomAction(random, seat)), ...rest };
  const legality = new Legality(game, question);
  const any = randomOption(game, legality.match, seat, legality.options(), random);
  if (any === null) throw stuck(legality.match());
  return { action: copy(any), ...rest };
}

export async function consult(options: RunOptions, observer: Observer): Promise<Verdict> {
  const { game, bot, situation, seed, iterations = null, now = () => 0 } = options;
  try {
    if (bot.preload) await bot.preload(game, situation.seats);
  } catch (error) {
    return { action: null, ms: 0, fallback: "load", detail: observer.describe(error) };
  }
  const random = createRandom(seed);
  const legality = new Legality(game, options);
  const choices = legality.options();
  const decline = isOutOfTurn(situation) ? DECLINE : undefined;
  const accept = (given: unknown): Action | null =>
    decline && isObject(given) && given.type === decline.type ? decline : legality.accept(given);
  let legal: Action[] | undefined;
  let offer: Action | null = null;
  let open = true;
  observer.started();
  const began = now();
  const budgetLeft = countdown(options, now);
  const allowedLeft = (): number => (observer.allowedMs ? began + observer.allowedMs() - now() : Infinity);
  const turn: Turn = {
    game,
    seat: situation.seat as number,
    view: situation.view,
    situation,
    get legal() {
      legal ??= legality.list(choices);
      return legal;
    },
    set legal(actions) {
      legal = actions;
    },
    decline,
    random,
    iterations,
    timeLeft() {
      const allowed = allowedLeft();
      if (allowed <= 0) return 0;
      return iterations === null ? Math.min(budgetLeft(), allowed) : budgetLeft();
    },
    interrupted: () => allowedLeft() <= 0,
    offer(given) {
      const action = open ? accept(given) : null;
      if (action === null || action === offer) return;
      offer = action;
      observer.offered(action);
    },
    sample: samplesOf(game, situation, random),
  };
  // A bot that has narrowed its list and then hands the turn to a search expects that list to count.
  setOptions(turn, () =>
    legal === undefined || (choices.forms.length > 0 && legal.length > MAX_NARROWED) ? choices : null,
  );
  if (decline && choices.listed.length + choices.forms.length === 0) return { action: decline, ms: 0, fallback: null };
  const fall = (fallback: FallbackReason, detail: string): Verdict => ({
    action: offer,
    ms: now() - began,
    fallback,
    detail: `${bot.id} ${detail}`,
  });
  try {
    const answer = (await bot.think(turn)) ?? decline;
    const ms = now() - began;
    if (answer === undefined) return fall("no-answer", "returned no action.");
    const action = accept(answer);
    return action ? { action, ms, fallback: null } : fall("illegal", `answered ${quote(answer)}, which is not legal.`);
  } catch (error) {
    return fall("error", `threw: ${observer.describe(error)}`);
  } finally {
    open = false;
  }
}
