// Who the match waits for. While a run is at work, `match.active` holds every seat whose turn is not over, and the
// paused cascades are in the run. As it stops, `active` is narrowed to the seats that have something to do.
import { compiledOf, phaseOf } from "../define/compile.ts";
import { equal } from "../json/json.ts";
import { type LiveMatch, pausedCascades, setCascades } from "../model/engine-state.ts";
import type { Game } from "../model/game.ts";
import type { Seat } from "../model/match.ts";
import { hasTurnAction } from "../play/legal.ts";
import type { Run } from "./run.ts";

const ascending = (a: Seat, b: Seat): number => a - b;

/** Undoes what the last run did as it stopped. */
export function reopen(run: Run): void {
  const { idle, paused } = run.match.engine;
  if (idle !== undefined || paused !== null) widen(run);
}

function widen(run: Run): void {
  const { match } = run;
  const { engine } = match;
  if (engine.idle) {
    match.active = [...match.active, ...engine.idle].sort(ascending);
    delete engine.idle;
  }
  if (engine.paused === null) return;
  run.paused = pausedCascades(match).slice();
  for (const { serial } of run.paused) run.serial = Math.max(run.serial, serial + 1);
  match.active = engine.paused.active;
  match.choice = engine.paused = null;
  if (engine.alsoPaused) delete engine.alsoPaused;
}

/** It gives `seats` itself if all have one. */
function thoseWithAnAction(run: Run, seats: readonly Seat[]): readonly Seat[] {
  let able = seats;
  for (const seat of seats) {
    run.checking = seat;
    if (!hasTurnAction(run.compiled, run.match, seat)) able = able.filter((other) => other !== seat);
  }
  run.checking = null;
  return able;
}

/** Stores the paused cascades in the match, which then waits for those who are asked and those whom no question holds up. */
export function waitForAnswers(run: Run): void {
  const { match } = run;
  const paused = run.paused ?? [];
  const inTurn = match.active;
  const asked = paused.length === 1 ? paused[0].waiting : [...new Set(paused.flatMap(({ waiting }) => waiting))];
  // A question that comes with a change of turn or phase holds everybody up.
  const holdsAll = !run.phase.simultaneous || paused.some(({ acting, pending }) => !acting || pending.due !== 0);
  const isFree = (seat: Seat): boolean => !asked.includes(seat) && !paused.some(({ lead }) => lead === seat);
  const active = holdsAll ? asked : asked.concat(thoseWithAnAction(run, inTurn.filter(isFree)));
  match.active = active.length > 1 ? active.toSorted(ascending) : active;
  setCascades(
    match,
    paused.map((cascade) => (equal(cascade.active, inTurn) ? cascade : { ...cascade, active: inTurn })),
  );
  run.paused = null;
}

/** In a simultaneous turn, leaves the seats with no legal action out of `active`. False means that none is left. */
export function leaveOutIdle(run: Run): boolean {
  return narrow(run.match, run.match.active, thoseWithAnAction(run, run.match.active));
}

function narrow(match: LiveMatch, inTurn: readonly Seat[], able: readonly Seat[]): boolean {
  if (able.length === 0) return false;
  if (able.length < inTurn.length) match.engine.idle = inTurn.filter((seat) => !able.includes(seat));
  else if (match.engine.idle) delete match.engine.idle;
  match.active = able;
  return true;
}

/** Works out again who is idle, for a state that no action led to. Only the seats of `candidates` may become active. */
export function findIdleAgain(game: Game, match: LiveMatch, candidates: "active" | "all"): void {
  const compiled = compiledOf(game);
  if (!compiled.simultaneous || !phaseOf(compiled, match.phase).simultaneous || match.choice !== null) return;
  const { idle } = match.engine;
  const inTurn = idle ? match.active.concat(idle).sort(ascending) : match.active;
  const able = (candidates === "all" ? inTurn : match.active).filter((seat) => hasTurnAction(compiled, match, seat));
  narrow(match, inTurn, able);
}
