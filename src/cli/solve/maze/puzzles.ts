import type { Result } from "knockon";
import { fail, isObject, quote } from "../../../core/internal.ts";
import { parseJson } from "../../../text/json.ts";
import { suggest } from "../../../text/suggest.ts";

/** A puzzle's fields as a file gives them, for `solveMaze` to check. */
export interface PuzzleEntry {
  readonly line: number;
  readonly fields: Result<Record<string, unknown>>;
}

const FIELDS = ["id", "size", "rows", "spare", "player", "objective", "forbidden", "depth"];
const NEEDED = FIELDS.slice(2, 7);
/** A puzzle of side 31 with every tile escaped takes a third of this. */
const MAX_LINE = 20_000;

function fieldsOf(value: unknown): Result<Record<string, unknown>> {
  if (!isObject(value) || Array.isArray(value))
    return fail("bad-puzzle", `A puzzle is an object with ${NEEDED.join(", ")}, not ${quote(value)}.`);
  const named = Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field] as const);
  const fields = Object.fromEntries(named);
  if (Object.keys(fields).length < named.length) return fail("bad-puzzle", "A field is given twice; keep one.");
  // Other fields are the user's own notes, but a misspelt "forbidden" would quietly change the answer.
  const missing = NEEDED.filter((name) => !Object.hasOwn(fields, name));
  for (const [key] of named) {
    const hint = FIELDS.includes(key) ? "" : suggest(key, missing);
    if (hint) return fail("bad-puzzle", `There is no field ${quote(key)}.${hint}`);
  }
  if (typeof fields.objective === "string") fields.objective = fields.objective.trim().toLowerCase();
  return { ok: true, value: fields };
}

function entryOfLine(text: string, line: number): PuzzleEntry {
  if (text.length > MAX_LINE)
    return { line, fields: fail("bad-puzzle", `The line is longer than the limit of ${MAX_LINE} characters.`) };
  const parsed = parseJson(text.replace(/,\s*$/, ""));
  if (parsed.ok) return { line, fields: fieldsOf(parsed.value.value) };
  return { line, fields: fail(parsed.error.code, parsed.error.message.replace(/^line 1, c/, "C")) };
}

/** The puzzles of a file: one on each line, or else one JSON object or list over many lines. */
export function* puzzlesIn(text: string): Generator<PuzzleEntry> {
  const lines = text.split("\n").map((line) => line.replace(/^\ufeff/, ""));
  const isContent = (line: string): boolean => !/^\s*($|#|\/\/)/.test(line);
  const first = lines.find(isContent)?.trim() ?? "";
  const whole = first === "{" || first.startsWith("[") ? parseJson(text) : null;
  if (whole?.ok) {
    const { value, lineOf } = whole.value;
    const list = Array.isArray(value) ? value : [value];
    for (const [place, item] of list.entries()) yield { line: lineOf([place]), fields: fieldsOf(item) };
  } else if (whole && first.length === 1) {
    const [, line = "1", cause = whole.error.message] = whole.error.message.match(/^line (\d+), c(.*)/) ?? [];
    yield { line: Number(line), fields: fail(whole.error.code, `C${cause}`) };
  } else {
    for (const [index, line] of lines.entries()) if (isContent(line)) yield entryOfLine(line, index + 1);
  }
}
