import type { Result } from "knockon";
import { isObject } from "../../core/internal.ts";
import { decodeText } from "../../text/decode.ts";
import { parseJson } from "../../text/json.ts";
import { PATTERN_LIMITS } from "../limits.ts";
import type { RuleSet } from "../rule-set.ts";
import { MOST_COUNTED, type Problem, refusalOf } from "./problem.ts";
import { validateRules } from "./validate.ts";

/** Reads a rule file, and gives its value with the problems that `find` sees in it, each with its line. */
export function readRules(
  file: string | Uint8Array,
  find: (value: unknown) => Problem[],
  withLines = 200,
): { value: unknown; problems: Problem[] } {
  const refuse = (code: string, message: string, line?: number) => ({
    value: undefined,
    problems: [{ severity: "error", code, message, path: [], line } satisfies Problem],
  });
  if (file.length > PATTERN_LIMITS.fileBytes) return refuse("over-limit", "it is larger than the limit of 1 MB.");
  const parsed = parseJson(decodeText(file));
  if (!parsed.ok) {
    const [, line, cause] = parsed.error.message.match(/^line (\d+)[,:] (.*)$/s) ?? [];
    const message = cause?.replace(/^(column \d+):/, "at $1,") ?? parsed.error.message;
    return refuse(parsed.error.code, message, line ? Number(line) : undefined);
  }
  const { value, lineOf } = parsed.value;
  // Finding a line reads the file up to it, so only the problems that will be read get one.
  const problems = find(value).map((problem, i) =>
    i < withLines ? { ...problem, line: lineOf(problem.path) } : problem,
  );
  return { value, problems };
}

/** Reads a rule file as people save it: UTF-8 or UTF-16, with a BOM, CRLF, comments or trailing commas. */
export function parseRules(file: string | Uint8Array): Result<RuleSet> {
  const { value, problems } = readRules(file, (value) => validateRules(value, MOST_COUNTED), 1);
  return problems.length > 0 ? refusalOf(problems) : { ok: true, value: value as RuleSet };
}

const DRAWINGS = ["shape", "becomes", "opening", "grid", "after"];
const FIRST = [
  "$schema",
  "format",
  "title",
  "tiles",
  "looks",
  "supply",
  "fall",
  "refill",
  "opening",
  "rules",
  "id",
  "name",
  "description",
  "priority",
];

function fieldsOf(fields: object): [string, unknown][] {
  return Object.entries(fields).filter(([, field]) => field !== undefined);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{ ${fieldsOf(value)
    .map(([key, field]) => `${JSON.stringify(key)}: ${inline(field)}`)
    .join(", ")} }`;
}

function block(open: string, lines: readonly string[], close: string): string {
  return lines.length === 0 ? open + close : `${open}\n${lines.join(",\n").replace(/^/gm, "  ")}\n${close}`;
}

function writeFields(fields: object, write: (key: string, field: unknown) => string): string {
  const order = (key: string): number => (FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length);
  const sorted = fieldsOf(fields).sort(([a], [b]) => order(a) - order(b));
  return block(
    "{",
    sorted.map(([key, field]) => `${JSON.stringify(key)}: ${write(key, field)}`),
    "}",
  );
}

function writeField(key: string, field: unknown): string {
  if (key === "looks" && isObject(field)) return writeFields(field, (_, look) => inline(look));
  if (!Array.isArray(field)) return inline(field);
  if (key === "rules" || key === "examples")
    return block(
      "[",
      field.map((item) => writeFields(item, writeField)),
      "]",
    );
  return DRAWINGS.includes(key) && field.length > 1 ? block("[", field.map(inline), "]") : inline(field);
}

/** A rule file's text, with each row of a drawing on its own line. Custom rules, being code, are left out. */
export function makeRules(ruleSet: RuleSet): string {
  return `${writeFields({ ...ruleSet, rules: ruleSet.rules.filter((rule) => !("find" in rule)) }, writeField)}\n`;
}
