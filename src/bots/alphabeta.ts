import type { Bot } from "./bot.ts";
import { Meter } from "./search/meter.ts";
import { GUESS, MAX_DEPTH, Negamax } from "./search/negamax.ts";

/**
 * Alpha-beta search, one action deeper each time, with a transposition table. It tries first what was
 * best before, then what refuted other lines. Where there is chance, it searches one imagined future.
 */
export const alphabeta: Bot = {
  id: "alphabeta",
  title: "Alpha-beta",
  supports: (game, seats = 2) =>
    seats === 2 &&
    game.seats.min <= 2 &&
    game.seats.max >= 2 &&
    game.view === undefined &&
    (game.team === undefined || game.team(0, 2) !== game.team(1, 2)),
  think(turn) {
    const actions = turn.random.shuffle(turn.legal.slice());
    if (actions.length === 1) return actions[0];
    const world = turn.sample();
    const meter = new Meter(turn);
    const positions = turn.iterations === null ? turn.timeLeft() * 200 : turn.iterations * 4;
    const search = new Negamax(turn.game, meter, Math.min(19, Math.ceil(Math.log2(positions + 256))), true);
    for (let depth = 1; depth <= MAX_DEPTH && !meter.over; depth++) {
      const guesses = search.guesses;
      const value = search.root(world, turn.seat, actions, depth, -Infinity, Infinity);
      // When all is lost, the last search's choice is the one that holds out longest.
      if (value < -GUESS && depth > 1 && !meter.over) break;
      actions.unshift(...actions.splice(search.bestPlace, 1));
      turn.offer(actions[0]);
      if (value > GUESS || search.guesses === guesses) break;
    }
    return actions[0];
  },
};
