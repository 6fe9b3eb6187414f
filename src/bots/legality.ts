// Checks a bot's answers and offers against what its seat may do.
import { type Action, createRandom, type Game, legalActions, type Match, type Seat } from "knockon";
import { checkLegal, copy, equal, isObject, sampleMatch } from "../core/internal.ts";
import { type Options, optionsIn } from "./moves/options.ts";
import type { Question } from "./run-bot.ts";

/**
 * What a question allows a bot: the actions of its list, and those of its `types` that the rules accept. With neither,
 * all that the rules accept. It reads the rules on a sample of its own, which the bot cannot change.
 */
export class Legality {
  private readonly game: Game;
  private readonly question: Question;
  private readonly seat: Seat;
  /** The types to look for in the rules, or undefined for all. */
  private readonly types: readonly string[] | undefined;
  private sampled: Match | undefined;
  private last: Action | null = null;

  constructor(game: Game, question: Question) {
    this.game = game;
    this.question = question;
    this.seat = question.situation.seat as Seat;
    this.types = question.types ?? (question.legal && []);
  }

  readonly match = (): Match =>
    (this.sampled ??= sampleMatch(this.game, this.question.situation, createRandom(`${this.question.seed} rules`)));

  /** A copy, which the bot may sort or change. */
  options(): Options {
    const { game, seat, types, question } = this;
    const given = copy(question.legal ?? []);
    if (types?.length === 0) return { listed: given, forms: [] };
    const { listed, forms } = optionsIn(game, this.match(), seat, types);
    return { listed: given.length === 0 ? listed : [...given, ...listed], forms };
  }

  /** The options with their forms listed, in the order of `legalActions`. */
  list({ listed, forms }: Options): Action[] {
    if (forms.length === 0) return listed as Action[];
    const all = legalActions(this.game, this.match(), this.seat);
    const order = [...new Set([...all, ...listed].map(({ type }) => type))];
    return order.flatMap((type) => (forms.includes(type) ? all : listed).filter((action) => action.type === type));
  }

  /** The legal action that a bot means, or null. The same action twice in a row gives the same object. */
  accept(action: unknown): Action | null {
    if (!isObject(action)) return null;
    const isIt = ({ type, input }: Action): boolean => type === action.type && equal(input, action.input ?? null);
    if (this.last !== null && isIt(this.last)) return this.last;
    const byRules = this.types?.includes(action.type as string) ?? true;
    const checked = byRules ? checkLegal(this.game, this.match(), this.seat, action) : null;
    const found = checked?.ok ? copy(checked.value) : this.question.legal?.find(isIt);
    if (found) this.last = found;
    return found ?? null;
  }
}
