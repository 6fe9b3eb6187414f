// A draft as a rule file. A draft may have errors, such as an empty shape, so its file is marked as unfinished and is
// read back although `parseRules` refuses it.
import { checkRules, compileRules, makeRules, type Problem, parseRules, type RuleSet } from "knockon/patterns";
import { decodeText } from "../../text/decode.ts";
import { parseJson } from "../../text/json.ts";

const ILL_FORMED = ["bad-rules", "unknown-field", "duplicate-tile", "bad-anchor"];

// The editors can draw too many cells, but no field that is itself past its limit.
const isIllFormed = ({ code, message }: Problem): boolean =>
  ILL_FORMED.includes(code) ||
  (code === "over-limit" && !/cells( in all their orientations)?, and the limit/.test(message));

/** Whether every field is well formed, which is all that the editors need. */
export function isEditable(value: unknown): value is RuleSet {
  if (typeof value !== "object" || value === null) return false;
  // On a set that compiles, checkRules would go on to its slow checks.
  return compileRules(value).ok || !checkRules(value).some(isIllFormed);
}

export function fileOf(ruleSet: RuleSet): string {
  return makeRules(compileRules(ruleSet).ok ? ruleSet : ({ ...ruleSet, unfinished: true } as RuleSet));
}

export interface ReadFile {
  /** Null if it cannot be edited. */
  readonly ruleSet: RuleSet | null;
  /** Null if it has no error, or is marked as unfinished and can be edited. */
  readonly error: string | null;
}

export function readFile(file: string | Uint8Array): ReadFile {
  const parsed = parseRules(file);
  if (parsed.ok) return { ruleSet: parsed.value, error: null };
  const json = parsed.error.message.includes("limit of 1 MB") ? parsed : parseJson(decodeText(file));
  const { unfinished, ...value } = Object(json.ok && json.value.value);
  if (isEditable(value)) return { ruleSet: value, error: unfinished === true ? null : parsed.error.message };
  const cause =
    unfinished === true && checkRules(file).find((problem) => problem.path[0] !== "unfinished" && isIllFormed(problem));
  return { ruleSet: null, error: cause ? `line ${cause.line}: ${cause.message}` : parsed.error.message };
}
