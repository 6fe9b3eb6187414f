import type { ActionOf, Game, ViewOf } from "../core/game.ts";
import { equal } from "../core/json.ts";
import { legalActions } from "../core/legal.ts";
import type { Action, Match, Seat } from "../core/match.ts";
import { type Situation, situationFor } from "../core/situation.ts";

/** What a bot may know when it is to act. `signal` aborts once its answer is no longer wanted. */
export interface LocalTurn<G extends Game = Game> {
  readonly bot: string;
  readonly seat: Seat;
  readonly situation: Situation<ViewOf<G>>;
  readonly legal: readonly ActionOf<G>[];
  readonly signal: AbortSignal;
}

/** Chooses a bot's action. `think` of the clock in `knockon/bots/web` gives what this must. */
export type Think<G extends Game = Game> = (
  turn: LocalTurn<G>,
) => Promise<{ readonly action: Action; readonly fallback?: string | null }>;

export interface LocalBots {
  /** Sets each bot thinking that has a new decision to make, and stops those that have none. */
  prompt(match: Match): void;
  stop(): void;
}

/** `bots` has an id or null for each seat. Whatever `think` does, a legal action goes to `take`. */
export function localBots(
  game: Game,
  bots: readonly (string | null)[],
  think: Think,
  take: (seat: Seat, action: Action, fallback: string | null) => void,
): LocalBots {
  const thoughts = new Map<Seat, { about: unknown; control: AbortController }>();

  async function decide(turn: LocalTurn): Promise<void> {
    // Bots that answer at once would otherwise play a whole match before the page could draw.
    await new Promise((resolve) => setTimeout(resolve));
    let action = turn.legal[Math.floor(Math.random() * turn.legal.length)];
    let fallback: string | null = "illegal";
    try {
      turn.signal.throwIfAborted();
      const answer = await think(turn);
      if (turn.legal.some((other) => equal(other, answer.action))) ({ action, fallback = null } = answer);
    } catch {
      fallback = "error";
    }
    if (turn.signal.aborted) return;
    thoughts.delete(turn.seat);
    take(turn.seat, action, fallback);
  }

  return {
    prompt(match) {
      bots.forEach((bot, seat) => {
        if (!bot) return;
        const legal = legalActions(game, match, seat);
        // In a simultaneous turn, another seat's action need not start a bot's thinking again.
        const about = [match.turn, match.phase, legal];
        if (equal(about, thoughts.get(seat)?.about)) return;
        thoughts.get(seat)?.control.abort();
        const control = new AbortController();
        thoughts.set(seat, { about, control });
        if (legal.length > 0)
          void decide({ bot, seat, situation: situationFor(game, match, seat), legal, signal: control.signal });
      });
    },
    stop() {
      for (const { control } of thoughts.values()) control.abort();
      thoughts.clear();
    },
  };
}
