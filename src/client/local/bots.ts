// Runs the bots of a local match: one `think` call for each decision, aborted if the decision changes.
import {
  type Action,
  type ActionOf,
  type Game,
  legalActions,
  type Match,
  type Result,
  type Seat,
  type Situation,
  situationFor,
  type ViewOf,
} from "knockon";
import { isNewDecision } from "../../protocol/decisions.ts";

/** What a bot may know when it is to act. `signal` aborts once its answer is no longer wanted. */
export interface LocalTurn<G extends Game = Game> {
  readonly bot: string;
  readonly seat: Seat;
  readonly situation: Situation<ViewOf<G>>;
  /** Listed when it is first read. */
  readonly legal: readonly ActionOf<G>[];
  readonly signal: AbortSignal;
}

/** Chooses a bot's action. `think` of the clock in `knockon/bots/web` gives what this must. */
export type Think<G extends Game = Game> = (
  turn: LocalTurn<G>,
) => Promise<{ readonly action: Action; readonly fallback?: string | null }>;

export interface LocalBots {
  /** After an action by `actor`: starts each bot that has a new decision to make, and stops those that have none. */
  prompt(match: Match, actor?: Seat): void;
  stop(): void;
}

/** `bots` has an id or null for each seat. Whatever `think` does, its seat ends by taking a legal action. */
export function localBots(
  game: Game,
  bots: readonly (string | null)[],
  think: Think,
  take: (seat: Seat, action: Action, fallback: string | null) => Result<null>,
): LocalBots {
  const thinking = new Map<Seat, AbortController>();
  let newest: Match;

  async function decide(turn: LocalTurn, match: Match): Promise<void> {
    // Bots that answer at once would otherwise play a whole match before the page could draw.
    await new Promise((resolve) => setTimeout(resolve));
    const ask = async () => (turn.signal.aborted ? null : think(turn));
    const answer = await ask().catch(() => null);
    if (turn.signal.aborted) return;
    thinking.delete(turn.seat);
    if (answer && take(turn.seat, answer.action, answer.fallback ?? null).ok) return;
    // Another seat's action may have made a good answer illegal.
    if (newest !== match) prompt(newest);
    else take(turn.seat, turn.legal[Math.floor(Math.random() * turn.legal.length)], answer ? "illegal" : "error");
  }

  function prompt(match: Match, actor?: Seat): void {
    const before = newest;
    newest = match;
    bots.forEach((bot, seat) => {
      if (!bot || (thinking.has(seat) && !isNewDecision(before, match, seat, actor))) return;
      thinking.get(seat)?.abort();
      const control = new AbortController();
      thinking.set(seat, control);
      if (!match.active.includes(seat)) return;
      let legal: Action[] | undefined;
      const turn = { bot, seat, situation: situationFor(game, match, seat), signal: control.signal };
      // Without secrets a worker lists the actions itself. The list may be huge, so `{ ...turn }` then leaves it out.
      const listing = { enumerable: !!game.view, get: () => (legal ??= legalActions(game, match, seat)) };
      void decide(Object.defineProperty(turn, "legal", listing) as LocalTurn, match);
    });
  }

  return {
    prompt,
    stop() {
      for (const control of thinking.values()) control.abort();
      thinking.clear();
    },
  };
}
