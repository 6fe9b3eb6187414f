// Splits a plain list of inputs into decisions, as if it were a form: a list of objects gives one for each key.
import { distinct, equal, isObject, quote, type Tree } from "../json/json.ts";
import type { Checked, Prompt } from "../model/form.ts";

const isRecord = (value: unknown): value is Tree => isObject(value) && !Array.isArray(value);

/** Takes answers off the front of `answers`, as a form's `walk` does. Null if the list is empty. */
export function walkList(inputs: readonly unknown[], answers: unknown[]): Checked | { prompt: Prompt } | null {
  let candidates: unknown[] = inputs.map((input) => input ?? null);
  if (candidates.length === 0) return null;
  if (candidates.every((input) => input === null)) return { value: null };
  const areRecords = candidates.every(isRecord);
  const decided: string[] = [];
  const undecided = (input: unknown): [string, unknown][] =>
    Object.entries(input as Tree).filter(([key, value]) => value !== undefined && !decided.includes(key));
  for (;;) {
    const key = areRecords
      ? undecided(candidates[0]).find(([key]) => candidates.every((input) => (input as Tree)[key] !== undefined))?.[0]
      : undefined;
    // With no further key in common, the last decision is among what is left of each candidate.
    const parts = candidates.map((input) =>
      key !== undefined ? (input as Tree)[key] : areRecords ? Object.fromEntries(undecided(input)) : input,
    );
    if (key === undefined && areRecords && parts.every((part) => equal(part, {}))) return { value: candidates[0] };
    if (answers.length === 0) {
      return { prompt: { kind: "one", path: key === undefined ? [] : [key], options: distinct(parts) } };
    }
    const answer = answers.shift();
    candidates = candidates.filter((_, place) => equal(parts[place], answer));
    if (candidates.length === 0) return { reason: `${quote(answer)} is not one of the options.` };
    if (key === undefined) return { value: candidates[0] };
    decided.push(key);
  }
}
