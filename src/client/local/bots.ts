// The bots of a local match: turns each request of the shared bot driver into a call of the page's `think`.

import {
  type Action,
  type ActionOf,
  createRandom,
  type Game,
  legalActions,
  type Seat,
  type Situation,
  type ViewOf,
} from "knockon";
import { botQuestion } from "knockon/bots";
import { type BotAnswer, type BotRequest, type BotTurns, botTurns } from "../../host/bot-turns.ts";
import { randomAction } from "../../host/deadlines.ts";
import type { Hosted } from "../../host/decisions.ts";
import type { Host } from "../../host/host.ts";
import { randomText } from "../online/outbox.ts";

/** What a bot may know when it is to act. `signal` aborts once its answer is no longer wanted. */
export interface LocalTurn<G extends Game = Game> {
  readonly bot: string;
  readonly seat: Seat;
  /** If the seat is not among its `active`, the bot is being offered `anytime` actions, and may decline. */
  readonly situation: Situation<ViewOf<G>>;
  /** Listed when it is first read. */
  readonly legal: readonly ActionOf<G>[];
  /** The types of action that a bot's runner is to find for itself, as in a `Question`. */
  readonly types?: readonly string[] | undefined;
  /** The most time to take, where a deadline or acting out of turn sets one. */
  readonly maxMs?: number | undefined;
  readonly signal: AbortSignal;
}

/** Chooses a bot's action. `think` of the clock in `knockon/bots/web` gives what this must. */
export type Think<G extends Game = Game> = (
  turn: LocalTurn<G>,
) => Promise<{ readonly action: Action; readonly fallback?: string | null; readonly declined?: boolean | undefined }>;

/** `bots` has an id or null for each seat. Whatever `think` does, a seat in turn ends by taking a legal action. */
export function localBots(
  game: Game,
  bots: readonly (string | null)[],
  think: Think,
  host: Host<Hosted> & { failed(error: unknown): void },
): BotTurns {
  async function ask({ seat, position, anytime, thinkMs, signal }: BotRequest<Hosted>): Promise<BotAnswer | null> {
    const question = botQuestion(game, position.match, seat, { seed: randomText(), anytime });
    if (!question) return null;
    const { situation, types, legal } = question;
    const turn = { bot: bots[seat], seat, situation, signal, ...(types && { types }) };
    if (Number.isFinite(thinkMs)) Object.assign(turn, { maxMs: Math.ceil(thinkMs) });
    let listed = legal?.length ? legal : undefined;
    const list = () => legalActions(game, position.match, seat).filter(({ type }) => types?.includes(type) ?? true);
    // Where a worker finds the actions itself, the list may be huge, so `{ ...turn }` leaves it out.
    Object.defineProperty(turn, "legal", { enumerable: !!listed, get: () => (listed ??= list()) });
    try {
      return await think(turn as LocalTurn);
    } catch {
      return null;
    }
  }

  return botTurns(game, {
    ...host,
    isBot: (seat) => bots[seat] !== null,
    hasPeople: () => bots.some((bot, seat) => !bot && !host.position().match.eliminated.includes(seat)),
    limitMs: () => Number.POSITIVE_INFINITY,
    think: ask,
    randomAction: ({ match }, seat) => randomAction(game, match, seat, createRandom(randomText())),
  });
}
