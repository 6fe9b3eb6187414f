// The `ctx` that rules are given. Each call checks its arguments and passes them on to the run.

import { audienceOf } from "../define/compile.ts";
import { isObject, quote } from "../json/json.ts";
import type { Context } from "../model/context.ts";
import type { GameEvent, Outcome, Seat } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import { endCall, openCall } from "../model/running.ts";
import type { Random } from "../random/random.ts";
import * as flow from "./flow.ts";
import { makeQuestion, makeQuestionForAll } from "./question.ts";
import { propose } from "./replace.ts";
import type { Run } from "./run.ts";
import { makeScriptTask } from "./script-task.ts";

// The calls find their run here, not through `this` or a closure: rules may destructure `ctx`,
// and making one costs a single small object. Flags are compared with true, since V8 cannot know that a field holds a
// boolean, and takes a dozen instructions to find another value truthy.
const slot: { run: Run | null; isOpen: boolean } = { run: null, isOpen: false };

/** Sets the run that `ctx` calls act on, and returns the one before. */
export function switchRun(run: Run | null): Run | null {
  const outer = slot.isOpen === true ? slot.run : null;
  slot.isOpen = run !== null;
  // The last run is left in place, since storing it anew for each action of a playout is work for the garbage collector.
  if (run !== null && run !== slot.run) slot.run = run;
  return outer;
}

/** Names the rule that a host has stopped by force, and clears what its skipped `finally` blocks would have cleared. */
export function takeStoppedRule(): string | null {
  const run = switchRun(null);
  return endCall(openCall() ?? (run && `${run.ruleKind} "${run.ruleId}"`));
}

function running(): Run {
  return slot.isOpen === true
    ? (slot.run as Run)
    : misuse("ctx was used after its rule had returned. Rules cannot be async.");
}

function refuseEvent(event: unknown): never {
  return misuse(`an event needs a type, and ${quote(event)} has none.`);
}

/** Keeps an event until its step closes, if anything will hear it. */
function holdEvent(run: Run, event: GameEvent, type: string): void {
  run.emissions++;
  run.compiled.driver?.hear(run, event);
  const audience = audienceOf(run.hearing.audiences, type);
  if (audience === undefined) return;
  const heard = audience.copy(event);
  run.recorder?.misses?.emitted(heard, run.recorder.steps.length - 1);
  run.emitted.push({ kind: "emitted", event: heard, audience, by: run.tidying ? "tidy" : "rule" });
}

export class RuleContext implements Context {
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  get seat(): Seat {
    return this.#run.seat;
  }
  get seats(): number {
    return this.#run.match.seats;
  }
  get turn(): number {
    return this.#run.match.turn;
  }
  get phase(): string | null {
    return this.#run.match.phase;
  }
  get eliminated(): readonly Seat[] {
    return this.#run.match.eliminated;
  }
  get random(): Random {
    return this.#run.random;
  }

  emit(event: GameEvent): void {
    const run = running();
    const type = event?.type;
    if (typeof type !== "string") refuseEvent(event);
    run.recorder?.emit(event);
    if (run.compiled.quiet === false) holdEvent(run, event, type);
  }

  propose(event: GameEvent): never {
    if (typeof event?.type !== "string") refuseEvent(event);
    // Only the author's own union of events can say what comes back.
    return propose(running(), event) as never;
  }

  ask(choice: object, seat: Seat, about?: unknown): void {
    const run = running();
    run.emitted.push(makeQuestion(run, run.from, choice, seat, about));
  }

  askAll(choice: object, seats: readonly Seat[], about?: unknown): void {
    const run = running();
    run.emitted.push(makeQuestionForAll(run, run.from, choice, seats, about));
  }

  run(script: object, argument?: unknown): void {
    const run = running();
    run.emitted.push(makeScriptTask(run, script, argument));
  }

  endTurn(nextSeat?: Seat): void {
    flow.endTurn(running(), nextSeat);
  }
  endPhase(next?: string): void {
    flow.endPhase(running(), next);
  }
  endGame(outcome: Outcome): void {
    if (!isObject(outcome) || !Array.isArray(outcome.winners)) misuse("endGame needs { winners: [...] }.");
    flow.endGame(running(), outcome);
  }
  extraTurn(seat?: Seat): void {
    const run = running();
    flow.addToOrder(run, "extra", seat ?? run.seat, "extraTurn");
  }
  skipTurn(seat: Seat): void {
    flow.addToOrder(running(), "skips", seat, "skipTurn");
  }
  reverseOrder(): void {
    const { engine } = running().match;
    engine.order = { ...engine.order, direction: -engine.order.direction };
  }
  eliminate(seat: Seat): void {
    flow.eliminate(running(), seat);
  }
}
