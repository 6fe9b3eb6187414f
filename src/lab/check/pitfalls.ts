// Rules that are valid, but seldom do what their author meant.

import { type Action, explain, type Match, type Seat, type Step } from "knockon";
import { questionFor } from "../../core/internal.ts";
import type { CheckEnv } from "./finding.ts";

const PERIODS = ["turn", "phase", "round", "match"];

export function checkEventNames(report: CheckEnv["report"], steps: readonly Step[]): void {
  for (const { type } of steps.flatMap(({ events }) => events)) {
    if (!PERIODS.includes(type)) continue;
    const message = `An event has the type "${type}", so limit: { per: "${type}" } could mean either the event or the period. Rename the event.`;
    report("rule-error", `event "${type}"`, message);
  }
}

/** Reports a trigger that the pair guard keeps from hearing an event which the answer to a question emits. */
export function checkGuardedAnswer({ game, report }: CheckEnv, before: Match, seat: Seat, action: Action): void {
  if (!game.triggers?.length || questionFor(game, before, seat)?.choice.type !== action.type) return;
  const explained = explain(game, before, seat, action);
  if (!explained.ok || !(action.type in game.actions)) return;
  const emitted = explained.value.steps[0].events.map(({ type }) => type);
  for (const { trigger, event, reason } of explained.value.misses) {
    if ((reason !== "pair-guard" && reason !== "own-event") || !emitted.includes(event)) continue;
    report(
      "halt",
      `pair guard of ${trigger}`,
      `The answer to "${action.type}" emits "${event}", but the trigger "${trigger}" does not fire: it has already fired in this cascade, and the pair guard stops it. If it should fire again, as for a card that is played twice, use a script, each of whose steps has a guard of its own.`,
    );
  }
}
