// One decision of a form in the terminal: how it is shown, and what a typed line answers.

import type { Prompt } from "knockon";
import { parseJson } from "../../text/json.ts";

type Listing = Extract<Prompt, { options: unknown }>;

const wordsFor = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export const labelsOf = ({ options, labels }: Listing): readonly string[] => labels ?? options.map(wordsFor);

/** Options that are plain numbers are typed as they are. Any others are typed by their number in the list. */
const isByValue = ({ options, labels }: Listing): boolean => !labels && options.every((it) => typeof it === "number");

/** A numbered list of up to `most` lines. */
export function numbered(labels: readonly string[], most: number): string[] {
  const lines = labels.slice(0, most).map((label, index) => `${String(index + 1).padStart(4)}  ${label}`);
  return labels.length > most ? [...lines, `…and ${labels.length - most} more. Type "list" to see all.`] : lines;
}

function instructions(prompt: Prompt): string {
  switch (prompt.kind) {
    case "one":
      return "";
    case "some": {
      const count = prompt.min === prompt.max ? prompt.min : `${prompt.min} to ${prompt.max}`;
      return ` (${count}${prompt.ordered ? ", in order" : ""}, with spaces between${prompt.min === 0 ? ', or "none"' : ""})`;
    }
    case "number":
      return ` (${prompt.min} to ${prompt.max}${prompt.step === 1 ? "" : `, in steps of ${prompt.step}`})`;
    case "text":
      return ` (text of up to ${prompt.maxLength} characters, or /back or /quit)`;
  }
}

export function showPrompt(type: string, prompt: Prompt, most: number): string[] {
  const title = `${prompt.text ?? [type, ...prompt.path].join(" ")}${instructions(prompt)}`;
  if (prompt.kind === "number") return [title];
  if (prompt.kind === "text")
    return prompt.suggest.length > 0 ? [title, `  For example: ${prompt.suggest.slice(0, 5).join(", ")}`] : [title];
  if (!isByValue(prompt)) return [title, ...numbered(labelsOf(prompt), most)];
  const more = prompt.options.length - 10 * most;
  return [title, `  ${prompt.options.slice(0, 10 * most).join(" ")}${more > 0 ? ` …and ${more} more` : ""}`];
}

/** The value of a line that is JSON, and otherwise the line itself. */
export function parseValue(line: string): unknown {
  const parsed = parseJson(line);
  return parsed.ok ? parsed.value.value : line;
}

/** An option by its number or its label. Anything else is passed on as a value, for the form to accept or refuse. */
function optionFor(word: string, prompt: Listing): unknown {
  if (isByValue(prompt)) return parseValue(word);
  const byLabel = (): number => labelsOf(prompt).findIndex((label) => label.toLowerCase() === word.toLowerCase());
  const index = /^\d+$/.test(word) ? Number(word) - 1 : byLabel();
  if (index in prompt.options) return prompt.options[index];
  return /^\d+$/.test(word) ? word : parseValue(word);
}

export function parseAnswer(line: string, prompt: Prompt): unknown {
  if (prompt.kind === "text") return line;
  if (prompt.kind === "number") return parseValue(line);
  if (prompt.kind === "one") return optionFor(line, prompt);
  if (line.toLowerCase() === "none") return [];
  // Labels may have spaces in them, and then only commas go between.
  const words = line.split(/^[-\d.,\s]+$/.test(line) || !/\s/.test(labelsOf(prompt).join("")) ? /[\s,]+/ : /\s*,\s*/);
  return words.filter(Boolean).map((word) => optionFor(word, prompt));
}

/** The answer to a prompt that leaves nothing to decide, in a list of one, or else an empty list. */
export function forcedAnswer(prompt: Prompt): unknown[] {
  if (prompt.kind === "one") return prompt.options.length === 1 ? [prompt.options[0]] : [];
  return prompt.kind === "number" && prompt.min === prompt.max ? [prompt.min] : [];
}
