import type { Seat, Step } from "knockon";
import { equal, quote } from "../../core/internal.ts";
import { type CheckEnv, nameOf } from "./finding.ts";
import { type Observed, ruleOf, viewsChangeAlike } from "./observation.ts";

/**
 * Compares one action in two matches that the viewer could not tell apart. If its view cannot tell
 * them apart afterwards either, then neither may the steps' number, their names or the flow of play.
 */
export function checkSideChannels({ report, reveals }: CheckEnv, viewer: Seat | null, a: Observed, b: Observed): void {
  if (!viewsChangeAlike(a, b)) return;
  const names = (step: Step): string[] => [ruleOf(step), ...step.events.map(({ type }) => type)];
  if ([...a.steps, ...b.steps].flatMap(names).some((name) => reveals.includes(name))) return;
  const who = `What is hidden from ${nameOf(viewer)}`;
  const action = ruleOf(a.steps[0]);

  if (a.seen.length !== b.seen.length) {
    const [more, fewer] = a.seen.length > b.seen.length ? [a, b] : [b, a];
    const times = ({ steps }: Observed, rule: string): number => steps.filter((step) => ruleOf(step) === rule).length;
    const rule = more.steps.map(ruleOf).find((name) => times(more, name) > times(fewer, name)) ?? action;
    report(
      "leak",
      `step of ${rule}`,
      `${who} decides whether it sees a step of "${rule}", though its view stays the same. Hide that step's events from it.`,
    );
    return;
  }
  if (!equal(a.flow, b.flow)) {
    const asked = a.match.choice?.type ?? b.match.choice?.type;
    report(
      "leak",
      asked === undefined ? `flow after ${action}` : `question ${asked}`,
      asked === undefined
        ? `${who} decides who acts after "${action}", though its view stays the same.`
        : `${who} decides whether play waits for "${asked}", and it sees the wait. Ask whether or not there is a good answer.`,
    );
    return;
  }
  a.seen.forEach((step, place) => {
    const other = b.seen[place];
    // A label may repeat what the step's events announce.
    if (!equal(step.events, other.events)) return;
    const field = (["label", "trigger", "reactor", "source"] as const).find((key) => step[key] !== other[key]);
    if (field === undefined) return;
    report(
      "leak",
      `${field} of ${ruleOf(step)}`,
      `${who} shows in the ${field} of "${ruleOf(step)}": it is ${quote(step[field])} here, and ${quote(other[field])} in a match that looks the same. Make the rule private.`,
    );
  });
}
