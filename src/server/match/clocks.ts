// The seats' clocks, as a pure function of the log. A clock runs while its seat is active.

import { type Game, UNDO } from "knockon";
import type { Hosted, Logged } from "../../host/decisions.ts";
import type { ClockRule } from "../../protocol/messages.ts";

/** What a seat that has used up its bank gets for each later action. */
const EMPTY_BANK_MS = 1000;

/** The clocks at one moment. The lists are by seat. */
interface Reading {
  readonly at: number;
  readonly left: readonly number[];
  /** With `moveMs`: what a seat had left for the action of its turn when a question interrupted it. */
  readonly held: readonly number[];
  /** With `bankMs`: the last turn for which a seat got its increment. */
  readonly paidTurn: readonly number[];
}

export interface Clocks extends Reading {
  /** A reading for each action that can be undone. */
  readonly past: readonly Reading[];
}

export interface Clocked extends Hosted {
  readonly clock: Clocks | null;
}

export function firstClocks(rule: ClockRule, seats: number, at: number): Clocks {
  const each = (value: number): number[] => new Array<number>(seats).fill(value);
  const left = each(rule.moveMs ?? rule.bankMs ?? 0);
  return { at, left, held: left, paidTurn: each(0), past: [] };
}

export function timeLeft({ clock, match }: Clocked, now: number): number[] | undefined {
  const spent = Math.max(0, now - (clock?.at ?? 0));
  return clock?.left.map((ms, seat) => (match.active.includes(seat) ? Math.max(0, ms - spent) : ms));
}

/** When a seat's clock runs out. Infinite while it is stopped. */
export const timeUpAt = ({ clock, match }: Clocked, seat: number): number =>
  clock && match.active.includes(seat) ? clock.at + clock.left[seat] : Number.POSITIVE_INFINITY;

/** The clocks after an action. They stop at `arrivedAt`, and start again when the action is played. */
export function nextClocks(
  game: Game,
  rule: ClockRule,
  before: Clocked,
  after: Hosted,
  { seat, action, at }: Logged,
  arrivedAt: number,
): Clocks {
  const { past, held, paidTurn } = before.clock as Clocks;
  const charged: Reading = { at, left: timeLeft(before, arrivedAt) as number[], held, paidTurn };
  const earlier = action.type === UNDO.type ? past.at(-1) : undefined;
  if (earlier) {
    // A seat whose decision the undo takes away gets its time back. The one that asks pays for all of it, so undo never
    // gains time.
    const left = charged.left.map((ms, other) => {
      if (other === seat && !after.last?.aside)
        return Math.max(0, earlier.left[seat] - Math.max(0, arrivedAt - earlier.at));
      if (other === seat) return Math.min(ms, earlier.left[seat]);
      return after.decisions[other].since < after.version ? ms : earlier.left[other];
    });
    return { ...earlier, at, left, past: past.slice(0, -1) };
  }
  const { moveMs } = rule;
  const reading =
    moveMs === undefined
      ? runBanks(game, rule, charged, before, after, seat)
      : runMoves(moveMs, charged, before, after);
  const undoable = after.past?.length ?? 0;
  return {
    at,
    left: reading.left,
    held: reading.held,
    paidTurn: reading.paidTurn,
    past: undoable === 0 ? [] : [...past, charged].slice(-undoable),
  };
}

/** Each action of a turn gets `moveMs` once, however often it is interrupted, and each question gets its own. */
function runMoves(moveMs: number, charged: Reading, before: Hosted, after: Hosted): Reading {
  const held = charged.held.map((ms, seat) => (before.decisions[seat].question ? ms : charged.left[seat]));
  const left = after.decisions.map(({ question, owedSince }, seat) => {
    if (question) return question.serial === before.decisions[seat].question?.serial ? charged.left[seat] : moveMs;
    return owedSince === null || owedSince === after.version ? moveMs : held[seat];
  });
  return { ...charged, left, held };
}

function runBanks(game: Game, rule: ClockRule, charged: Reading, before: Hosted, after: Hosted, seat: number): Reading {
  const { turn, phase, active } = before.match;
  if (!active.includes(seat)) return charged;
  const finished = after.match.turn !== turn || !(after.last?.aside || after.match.active.includes(seat));
  // In a simultaneous turn a seat may finish several times: whenever it runs out of things to do.
  const simultaneous = game.phases?.[phase as string]?.simultaneous ?? game.simultaneous;
  const earned = finished && !(simultaneous && charged.paidTurn[seat] === turn);
  const ms = charged.left[seat];
  const left = Math.max(ms + (earned ? (rule.incrementMs ?? 0) : 0), ms === 0 ? EMPTY_BANK_MS : 0);
  const paidTurn = earned ? charged.paidTurn.with(seat, turn) : charged.paidTurn;
  return { ...charged, left: charged.left.with(seat, left), paidTurn };
}
