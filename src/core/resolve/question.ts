// Questions: making one, finding who can answer it, and handing the answers to the script that asked.
import type { CompiledAction } from "../define/action.ts";
import { copy, quote } from "../json/json.ts";
import type { Boxed, Lineage, Paused, Question } from "../model/engine-state.ts";
import type { OpenChoice, Seat } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import { calling, hasInput, listInputs, pickInput } from "../play/inputs.ts";
import { createRandom } from "../random/random.ts";
import { scheduleFirst } from "./agenda.ts";
import { needSeat } from "./flow.ts";
import type { Run } from "./run.ts";
import { withResult } from "./script-task.ts";

export function makeQuestion(run: Run, from: Lineage, choice: object, seat: Seat, about: unknown): Question {
  needSeat(run, seat, "ask");
  const rule =
    run.compiled.choices.get(choice) ?? misuse("ask needs a rules.choice that is listed in the game's actions.");
  return { kind: "question", from, seat, type: rule.type, about: run.keep(about ?? null, "about") };
}

export function makeQuestionForAll(
  run: Run,
  from: Lineage,
  choice: object,
  seats: readonly Seat[],
  about: unknown,
): Question {
  if (!Array.isArray(seats) || new Set(seats).size < seats.length) {
    misuse(`askAll needs a list of different seats, and got ${quote(seats)}.`);
  }
  for (const seat of seats) needSeat(run, seat, "askAll");
  return { ...makeQuestion(run, from, choice, seats[0] ?? 0, about), seats: [...seats] };
}

/** Whether a seat is still in, and has an option. */
export function canAnswer({ compiled, match }: Run, { type, about }: OpenChoice, seat: Seat): boolean {
  if (match.eliminated.includes(seat)) return false;
  const rule = compiled.actions.get(type);
  if (rule === undefined) return true;
  // A list that is long enough to need `allows` is not made merely to see that it has an item.
  return (rule.allows !== undefined && !rule.pick && !rule.source.skipIfEmpty) || hasInput(rule, match, seat, about);
}

/** The seats that a new question waits for. */
export function seatsToAsk(run: Run, question: Question): Seat[] {
  run.enter("choice", question.type);
  // To ask a seat that has no option is a mistake in the rules, which a simulation does not stop to look for.
  const isTrusted = run.recorder === null && !run.compiled.actions.get(question.type)?.source.skipIfEmpty;
  return (question.seats ?? [question.seat]).filter((seat) => {
    if (isTrusted ? !run.match.eliminated.includes(seat) : canAnswer(run, question, seat)) return true;
    if (run.match.eliminated.includes(seat) || run.compiled.actions.get(question.type)?.source.skipIfEmpty)
      return false;
    return misuse(`seat ${seat} was asked, but has no options. Ask only when it has one, or set skipIfEmpty.`);
  });
}

/** Lets the script that asked, if one did, go on. It ends instead if an answer is missing and nothing can stand in. */
export function continueScript(run: Run, question: Paused["task"], given: Paused["answers"]): void {
  if (question.kind !== "question" || question.script === undefined) return;
  const rule = run.compiled.actions.get(question.type) as CompiledAction;
  const answers: Boxed[] = [];
  for (const seat of question.seats ?? [question.seat]) {
    const own = given.find(([from]) => from === seat);
    const answer: Boxed | null = own ? [own[1]] : standInAnswer(run, rule, seat, question.about);
    if (answer === null) return;
    answers.push(answer);
  }
  // The script takes its place in the present list of steps from the question.
  const script = { ...question.script, from: question.from };
  scheduleFirst(run, withResult(script, question.seats ? [answers] : answers[0]));
}

/** What a script gets for a seat that has left or has no option. It has the answer's type, so the script need not check. */
function standInAnswer(run: Run, rule: CompiledAction, seat: Seat, about: unknown): Boxed | null {
  const { match } = run;
  const { skipIfEmpty, otherwise } = rule.source;
  if (skipIfEmpty) return [];
  if (otherwise)
    return [run.keep(calling("otherwise", rule.name, () => otherwise(match.state, seat, about)) ?? null, "otherwise")];
  const first = rule.pick
    ? [pickInput(rule, match, seat, about, createRandom(""))]
    : listInputs(rule, match, seat, about, 1);
  return first.length === 0 || (rule.pick && first[0] === undefined) ? null : [copy(first[0] ?? null)];
}
