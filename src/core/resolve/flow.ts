// Turns, phases and the end of the match. A call such as `endTurn` only notes what is due, and `advanceFlow` carries
// it out once the agenda is empty, so that triggers see the turn in which their event happened.
import { quote } from "../json/json.ts";
import type { LiveMatch, TurnOrder } from "../model/engine-state.ts";
import type { Outcome, Seat } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import { resetUses } from "./limits.ts";
import type { Run } from "./run.ts";

// The bits of `Pending.due`: what is still to happen, one at a time, whenever the agenda is empty.
export const END_TURN = 1;
const END_PHASE = 2;
const PASS_TURN = 4;
const START_PHASE = 8;
const START_TURN = 16;

/** For each seat, the list of it alone. Only simulations share these, since a caller may change what `act` gives. */
export const ALONE: (readonly Seat[])[] = [];

export function needSeat({ match }: Run, seat: Seat, call: string): void {
  if (!(seat >= 0 && seat < match.seats && Number.isInteger(seat))) {
    misuse(`${call} needs a seat from 0 to ${match.seats - 1}, and got ${quote(seat)}.`);
  }
}

function remainingSeats(match: LiveMatch): Seat[] {
  const seats: Seat[] = [];
  for (let seat = 0; seat < match.seats; seat++) if (!match.eliminated.includes(seat)) seats.push(seat);
  return seats;
}

export function beginMatch(run: Run): void {
  const [first = null] = run.compiled.phases.keys();
  run.setPhase(first);
  run.pending.nextPhase = first;
  run.pending.due = first === null ? START_TURN : START_PHASE | START_TURN;
}

export function endTurn(run: Run, nextSeat: Seat | undefined): void {
  if (nextSeat !== undefined) {
    needSeat(run, nextSeat, "endTurn");
    run.pending.nextSeat = nextSeat;
  }
  // While a simultaneous turn is starting no seat is acting, so the call ends it for all.
  if (run.phase.simultaneous === true && run.acting) leaveTurn(run, run.lead);
  else run.pending.due |= END_TURN;
}

function leaveTurn(run: Run, seat: Seat): void {
  const { match } = run;
  match.active = match.active.filter((other) => other !== seat);
  if (match.active.length === 0) run.pending.due |= END_TURN;
}

export function endPhase({ compiled, match, pending }: Run, next: string | undefined): void {
  if (match.phase === null) misuse("endPhase was called, but the game has no phases.");
  const name = next ?? compiled.game.phases?.[match.phase].next;
  if (name === undefined) misuse(`endPhase needs a name, since phase "${match.phase}" has no next.`);
  if (!compiled.phases.has(name)) {
    misuse(`there is no phase ${quote(name)}. There are: ${[...compiled.phases.keys()].join(", ")}.`);
  }
  pending.nextPhase = name;
  // From a listener of `phaseEnded`, the call only changes where the match goes.
  if (!(pending.due & START_PHASE)) pending.due |= END_PHASE;
}

export function endGame(run: Run, { winners, scores }: Outcome): void {
  const { match } = run;
  for (const seat of winners) needSeat(run, seat, "endGame");
  if (scores && !(scores.length === match.seats && scores.every(Number.isFinite))) {
    misuse(`endGame needs one score for each seat, and got ${quote(scores)}.`);
  }
  if (match.outcome) return;
  let all = winners.slice();
  if (run.compiled.game.team) {
    const teams = winners.map((seat) => teamOf(run, seat));
    all = [...Array(match.seats).keys()].filter((seat) => teams.includes(teamOf(run, seat)));
  }
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  match.outcome = scores ? { winners: all, scores: scores.map((score) => score + 0) } : { winners: all };
  match.active = [];
}

function teamOf({ compiled, match }: Run, seat: Seat): number {
  return compiled.game.team?.(seat, match.seats) ?? seat;
}

export function addToOrder(run: Run, list: "extra" | "skips", seat: Seat, call: string): void {
  needSeat(run, seat, call);
  if (run.phase.simultaneous) misuse(`${call} makes no sense in a simultaneous turn.`);
  const { engine } = run.match;
  engine.order = { ...engine.order, [list]: [...engine.order[list], seat] };
}

export function eliminate(run: Run, seat: Seat): void {
  const { match } = run;
  needSeat(run, seat, "eliminate");
  if (match.eliminated.includes(seat)) return;
  match.eliminated = [...match.eliminated, seat];
  run.announce({ type: "seatEliminated", seat });
  if (match.active.includes(seat)) leaveTurn(run, seat);
}

/** Ends the match if one side or none is left. Called as a step closes, so seats can fall together. */
export function checkLastStanding(run: Run): void {
  const left = remainingSeats(run.match);
  const first = left.length > 0 ? teamOf(run, left[0]) : 0;
  // Where all seats are one team, they play on until the last is out.
  const beaten = run.match.eliminated.some((seat) => teamOf(run, seat) !== first);
  if (left.length === 0 || (beaten && left.every((seat) => teamOf(run, seat) === first))) {
    endGame(run, { winners: left });
  }
}

/** Takes the due changes of turn and phase in order, as far as the first that something hears. */
export function advanceFlow(run: Run): void {
  const { match, pending } = run;
  if ((pending.due & (END_TURN | PASS_TURN | START_TURN)) === END_TURN) {
    pending.due |= PASS_TURN;
    const { turnEnded } = run.hearing;
    if (turnEnded !== undefined) {
      run.announce({ type: "turnEnded", seat: match.current }, turnEnded);
      return;
    }
  }
  if (pending.due & END_PHASE) {
    closePhase(run);
    return;
  }
  if (pending.due & PASS_TURN) {
    passTurn(run);
    pending.due = (pending.due & ~(END_TURN | PASS_TURN)) | START_TURN;
  }
  if (pending.due & START_PHASE) {
    openPhase(run);
    return;
  }
  pending.due ^= START_TURN;
  run.lead = run.seat = match.current;
  openTurn(run);
  const { turnStarted } = run.hearing;
  if (turnStarted !== undefined) run.announce({ type: "turnStarted", seat: match.current }, turnStarted);
}

function closePhase(run: Run): void {
  run.pending.due ^= END_PHASE | START_PHASE;
  run.announce({ type: "phaseEnded", phase: run.match.phase as string });
}

function openPhase(run: Run): void {
  const { match, pending } = run;
  pending.due ^= START_PHASE;
  run.setPhase(pending.nextPhase);
  pending.nextPhase = null;
  resetUses(match, "phase");
  openTurn(run);
  run.announce({ type: "phaseStarted", phase: match.phase as string });
}

function isPlainOrder({ eliminated, engine }: LiveMatch): boolean {
  return eliminated.length + engine.order.extra.length + engine.order.skips.length === 0;
}

function openTurn(run: Run): void {
  const { match } = run;
  run.acting = false;
  if (run.phase.simultaneous === true) {
    match.active = remainingSeats(match);
    return;
  }
  const seat = match.current;
  ALONE[seat] ??= [seat];
  match.active = run.recorder === null ? ALONE[seat] : [seat];
  if (match.eliminated.length > 0 && match.eliminated.includes(seat)) run.pending.due |= END_TURN;
}

function passTurn(run: Run): void {
  const { match, pending } = run;
  const { order } = match.engine;
  const from = match.current;
  const after = pending.nextSeat ?? seatAfter(match, from);
  match.current = isPlainOrder(match) ? after : applyOrder(match, after, pending.nextSeat !== null);
  pending.nextSeat = null;
  match.turn++;
  if (run.compiled.limitedByTurns === true) resetTurnUses(run, from, order);
}

/** `from` and `order` are as they were before the turn passed. */
function resetTurnUses(run: Run, from: Seat, order: TurnOrder): void {
  const { match } = run;
  resetUses(match, "turn");
  const extra = order.extra.length > match.engine.order.extra.length;
  // A round is over when the turn comes round the table, which a seat's own extra turn does not.
  const wraps = (match.current - from) * order.direction < 0 || (match.current === from && !extra);
  if (wraps || run.phase.simultaneous) resetUses(match, "round");
}

function seatAfter({ seats, engine }: LiveMatch, seat: Seat): Seat {
  const next = seat + engine.order.direction;
  return next === seats ? 0 : next < 0 ? seats - 1 : next;
}

/** A seat that `endTurn` names comes before any extra turn, and is not skipped. */
function applyOrder(match: LiveMatch, first: Seat, named: boolean): Seat {
  const { order } = match.engine;
  const isIn = (seat: Seat): boolean => !match.eliminated.includes(seat);
  if (named && isIn(first)) return first;
  const extra = order.extra.filter(isIn);
  const skips = order.skips.filter(isIn);
  let seat = extra.shift();
  for (let next = first; seat === undefined; next = seatAfter(match, next)) {
    if (skips.includes(next)) skips.splice(skips.indexOf(next), 1);
    else if (isIn(next)) seat = next;
  }
  match.engine.order = { direction: order.direction, extra, skips };
  return seat;
}
