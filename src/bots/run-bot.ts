import { createRandom, type Game, type GameTypes, imagine, KnockonError, type Situation } from "knockon";
import { copy, equal, isObject, quote } from "../core/json.ts";
import type { Bot, Decision, FallbackReason, Turn } from "./bot.ts";
import { type Budget, checkBudget, countdown } from "./budget.ts";

type Action = GameTypes["action"];

/** One decision to be made. */
export interface Question<View = unknown, A = Action> extends Budget {
  /** From `situationFor`, for the seat that is to act. */
  readonly situation: Situation<View>;
  /** From `legalActions`, for that seat. */
  readonly legal: readonly A[];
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

/** A decision that names its action by its place in `legal`, or by -1 if the bot gave none. */
export interface Verdict extends Omit<Decision, "action"> {
  readonly place: number;
}

/** What a worker wants to know of a turn as it runs. */
export interface Observer {
  offered(place: number): void;
  describe(error: unknown): string;
}

const QUIET: Observer = {
  offered() {},
  describe: (error) => (error instanceof Error ? error.message : quote(error)),
};

/**
 * Runs a bot in the calling thread. A bot that throws or answers illegally gets a fallback, as under
 * the clock, but nothing here can stop one that runs on.
 */
export async function runBot<T extends GameTypes>(options: RunOptions<T>): Promise<Decision<T["action"]>> {
  checkQuestion(options);
  if (options.iterations === undefined && !options.now) {
    throw new KnockonError("bad-budget", "A budget in time needs a clock: give now: () => performance.now().");
  }
  // The view of a game without secrets is the match's own state.
  return decide(options, await consult({ ...options, situation: copy(options.situation) }, QUIET));
}

export function checkQuestion(question: Question): void {
  checkBudget(question);
  const { situation, legal, seed } = question;
  if (typeof seed !== "string") throw new KnockonError("bad-seed", `The seed must be text, not ${quote(seed)}.`);
  if (situation.seat === null || !situation.active.includes(situation.seat) || legal.length === 0) {
    throw new KnockonError("not-active", `Seat ${situation.seat} has no legal action for a bot to choose.`);
  }
}

export function decide<A>({ legal, seed }: Question<unknown, A>, { place, ...rest }: Verdict): Decision<A> {
  return { action: legal[place] ?? createRandom(`${seed} fallback`).pick(legal), ...rest };
}

export async function consult(options: RunOptions, observer: Observer): Promise<Verdict> {
  const { game, bot, situation, seed, iterations = null, now = () => 0 } = options;
  const random = createRandom(seed);
  // The bot may sort or change its own list.
  const legal = copy(options.legal as Action[]);
  const placeOf = finder(options.legal, legal.slice());
  let offer = -1;
  let open = true;
  const began = now();
  const turn: Turn = {
    game,
    seat: situation.seat as number,
    view: situation.view,
    situation,
    legal,
    random,
    iterations,
    timeLeft: countdown(options, now),
    offer(action) {
      const place = open ? placeOf(action) : -1;
      if (place === -1 || place === offer) return;
      offer = place;
      observer.offered(place);
    },
    sample: () => imagine(game, situation, random),
  };
  const fall = (fallback: FallbackReason, detail: string): Verdict => ({
    place: offer,
    ms: now() - began,
    fallback,
    detail: `${bot.id} ${detail}`,
  });
  try {
    const answer = await bot.think(turn);
    const ms = now() - began;
    if (answer === undefined || answer === null) return fall("no-answer", "returned no action.");
    const place = placeOf(answer);
    return place === -1
      ? fall("illegal", `answered ${quote(answer)}, which is not legal.`)
      : { place, ms, fallback: null };
  } catch (error) {
    return fall("error", `threw: ${observer.describe(error)}`);
  } finally {
    open = false;
  }
}

/** Finds an action's place in `legal`: at once if it is one of the objects that the bot was given. */
function finder(legal: readonly Action[], given: readonly unknown[]): (action: unknown) => number {
  let last = 0;
  return (action) => {
    if (!isObject(action)) return -1;
    const input = action.input ?? null;
    const isIt = (other: Action): boolean => other.type === action.type && equal(other.input, input);
    const guess = given[last] === action ? last : given.indexOf(action);
    const place = guess !== -1 && isIt(legal[guess]) ? guess : legal.findIndex(isIt);
    if (place !== -1) last = place;
    return place;
  };
}
