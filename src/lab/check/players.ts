// The automatic players of `check`. They differ in style so that more of a game's rules get to run.

import {
  type Action,
  createRandom,
  type Game,
  legalActions,
  type Match,
  type Random,
  RESIGN,
  type Seat,
  simulate,
} from "knockon";
import { nextToAct } from "../next-to-act.ts";
import type { MatchPlan } from "./match-checker.ts";

type Style = (game: Game, match: Match, seat: Seat, legal: readonly Action[], random: Random) => Action;

const LOOKS = 16;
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
  for (let look = 0; game.evaluate && look < Math.min(LOOKS, legal.length); look++) {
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

/** Chooses a match's actions, up to a limit, in one of a few styles. */
export function player(game: Game, seed: string, style: number, maxActions: number): MatchPlan["next"] {
  const random = createRandom(`${seed} player`);
  return (match, taken) => {
    if (taken >= maxActions) return undefined;
    const [seat, legal] = nextToAct(random.shuffle([...match.active]), (active) => legalActions(game, match, active));
    if (seat === undefined) return undefined;
    // A long match goes on at random, so that a style is never the reason why it does not end.
    const { type, input } = STYLES[taken < maxActions / 4 ? style % STYLES.length : 0](
      game,
      match,
      seat,
      legal,
      random,
    );
    return { seat, type, input };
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
