// The automatic players of `check`. They differ in style so that more of a game's rules get to run.

import { type Action, createRandom, type Game, type Match, type Random, RESIGN, type Seat, simulate } from "knockon";
import { isAnytime, traitsOf } from "../../core/internal.ts";
import { candidates } from "./candidates.ts";
import type { MatchPlan } from "./match-checker.ts";

type Style = (game: Game, match: Match, seat: Seat, legal: readonly Action[], random: Random) => Action;

const ANYTIME_EVERY = 4;
const GREEDY_TRIES = 16;
const RESIGNS_WITHIN = 12;

const anyAction: Style = (_game, _match, _seat, legal, random) => random.pick(legal);

/** A type with one input is then as likely as one with thousands. */
const anyType: Style = (_game, _match, _seat, legal, random) => {
  const type = random.pick([...new Set(legal.map((action) => action.type))]);
  return random.pick(legal.filter((action) => action.type === type));
};

/** The best of a few by `evaluate`, which reaches positions that only purposeful play does. */
const greedy: Style = (game, match, seat, legal, random) => {
  let best = { action: random.pick(legal), value: Number.NEGATIVE_INFINITY };
  for (let look = 0; game.evaluate && look < Math.min(GREEDY_TRIES, legal.length); look++) {
    const action = anyType(game, match, seat, legal, random);
    try {
      const simulation = simulate(game, match);
      simulation.apply(action, seat);
      const value = game.evaluate(simulation.match.state, seat);
      if (value > best.value) best = { action, value };
    } catch {
      // Choose the action that threw, so that the checker reports it with a record.
      return action;
    }
  }
  // Greedy seats can block each other for ever, so one action in eight is random.
  return random.int(8) === 0 ? random.pick(legal) : best.action;
};

const STYLES = [anyAction, anyType, greedy];

/** A seat and its actions to choose from. In a game with `anytime` actions, one choice in `ANYTIME_EVERY` is of those. */
function chooseSeat(game: Game, match: Match, random: Random): { seat: Seat; legal: Action[] } | undefined {
  const prefersAnytime = traitsOf(game).anytime && random.int(ANYTIME_EVERY) === 0;
  for (const anytime of [prefersAnytime, !prefersAnytime]) {
    for (const seat of random.shuffle(anytime ? [...Array(match.seats).keys()] : [...match.active])) {
      const legal = candidates(game, match, seat, random).filter(({ type }) => isAnytime(game, type) === anytime);
      if (legal.length > 0) return { seat, legal };
    }
  }
  return undefined;
}

/** Chooses a match's actions, up to a limit, in one of a few styles. */
export function player(game: Game, seed: string, style: number, maxActions: number): MatchPlan["next"] {
  const random = createRandom(`${seed} player`);
  return (match, taken) => {
    if (taken >= maxActions) return undefined;
    const isLong = taken >= maxActions / 4;
    const turn = chooseSeat(game, match, random);
    if (!turn) return undefined;
    // A long match goes on at random, so that a style is never the reason why it does not end.
    const { type, input } = STYLES[isLong ? 0 : style % STYLES.length](game, match, turn.seat, turn.legal, random);
    return { seat: turn.seat, type, input };
  };
}

/** The same player, except that one seat resigns early on, if the game has said what follows from that. */
export function resigning(game: Game, seed: string, next: MatchPlan["next"]): MatchPlan["next"] {
  if (!game.triggers?.some(({ on }) => [on].flat().includes("seatEliminated"))) return next;
  const random = createRandom(`${seed} resignation`);
  const when = random.int(RESIGNS_WITHIN);
  return (match, taken) => {
    const seat = taken === when ? random.int(match.seats) : null;
    return seat === null || match.eliminated.includes(seat) ? next(match, taken) : { seat, ...RESIGN };
  };
}
