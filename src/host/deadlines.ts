// When a seat that does not act is acted for, and with what: its clock has run out, its question's `withinMs` has
// passed, or its question has only one answer.

import { type Action, type Game, type Match, type Random, RESIGN, type Seat, simulate, unwrap } from "knockon";
import { isAnytime, otherwiseFor, soleAnswer, timeoutActionFor } from "../core/internal.ts";
import type { ClockRule, Deadline } from "../protocol/messages.ts";
import type { Decisions } from "./decisions.ts";
import { type Candidate, randomCandidates } from "./host.ts";

export interface Due {
  readonly seat: Seat;
  /** Milliseconds since 1970. */
  readonly at: number;
  /** The `fallback` that the log will show. An automatic answer has none, since it must look like any other. */
  readonly reason: "timeout" | "deadline" | null;
}

/** When a seat's question expires. */
export function deadlineAt({ decisions }: Decisions, seat: Seat): number {
  const { question } = decisions[seat];
  return question?.withinMs === undefined ? Number.POSITIVE_INFINITY : question.askedAt + question.withinMs;
}

/** The first thing that falls due for a seat, whose clock runs out at `timeUpAt`. `at` is infinite if nothing does. */
export function dueFor(position: Decisions, seat: Seat, timeUpAt: number, automatic: boolean): Due {
  const { question } = position.decisions[seat];
  const at = Math.min(deadlineAt(position, seat), timeUpAt);
  if (!automatic || question?.autoMs === undefined)
    return { seat, at, reason: at === deadlineAt(position, seat) ? "deadline" : "timeout" };
  const { askedAt, autoMs } = question;
  return { seat, at: askedAt + Math.min(autoMs, Math.floor((at - askedAt) / 2)), reason: null };
}

/** Those that fall due first, in a random order, so that no seat is favoured by its number. */
export function firstDue(all: readonly Due[], random: Random): Due[] {
  const at = Math.min(...all.map((due) => due.at));
  return Number.isFinite(at) ? random.shuffle(all.filter((due) => due.at === at)) : [];
}

/** How often a random action is drawn again to find one that is not `anytime`, which would leave the turn undone. */
const REDRAWS = 20;

/** A random action of the seat's turn, or an answer to its question. */
export function randomAction(game: Game, match: Match, seat: Seat, random: Random): Action {
  const simulation = simulate(game, match);
  for (let i = 0; ; i++) {
    const action = simulation.randomAction(random, seat);
    if (i === REDRAWS || !isAnytime(game, action.type)) return action;
  }
}

/** What to submit when something falls due, best first. The last resort is to resign, so that no match hangs. */
export function dueCandidates(
  game: Game,
  match: Match,
  { seat, reason }: Due,
  onTimeout: ClockRule["onTimeout"],
  random: Random,
): Candidate[] {
  if (reason === null) return [[() => soleAnswer(game, match, seat) as Action, null]];
  const resign: Candidate = [() => RESIGN, reason];
  const others = [...randomCandidates(() => randomAction(game, match, seat, random), reason), resign];
  if (reason === "deadline") return [[() => unwrap(otherwiseFor(game, match, seat)), reason], ...others];
  if (onTimeout === "game") return [[() => unwrap(timeoutActionFor(game, match, seat)), reason], ...others];
  return onTimeout === "random" ? others : [resign];
}

/** The deadlines that a viewer may know of: its own, and those of questions that it can see. */
export function deadlinesFor(
  game: Game,
  position: Decisions,
  viewer: Seat | null,
  now: number,
): Deadline[] | undefined {
  let deadlines: Deadline[] | undefined;
  position.decisions.forEach(({ question }, seat) => {
    if (question?.withinMs === undefined) return;
    if (seat !== viewer && (game.view || game.viewEvent) && game.actions[question.type].public !== true) return;
    deadlines ??= [];
    deadlines.push({ seat, withinMs: question.withinMs, leftMs: Math.max(0, deadlineAt(position, seat) - now) });
  });
  return deadlines;
}
