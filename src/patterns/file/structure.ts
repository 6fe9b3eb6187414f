// Checks fields against schema.ts, and words what zod finds as messages for a designer.
import type * as z from "zod";
import { isObject, quote, type Tree } from "../../core/internal.ts";
import { suggest } from "../../text/suggest.ts";
import { own } from "../tiles.ts";
import type { Path, Report } from "./problem.ts";
import { RULE_SCHEMAS } from "./schema.ts";

const isFields = (value: unknown): value is Tree => isObject(value) && !Array.isArray(value);

function describe(schema: z.ZodType): string {
  return schema.description ?? describe((schema as z.ZodOptional<z.ZodType>).unwrap());
}

/** What to say of a real field that is in the wrong place, or of a likely name for one. */
const HOMES = {
  crossing: ' Only a rule with "run" takes it. Move it to one, or remove it.',
  alike: ' Only a rule with "run" or "group" takes it. In a shape, give a letter of "legend" a list of tiles.',
  becomes: ' Only a rule with "shape" takes it. Draw the rule as a shape, or use "produce".',
  manual: ' Only a rule with "shape" takes it.',
  diagonal: ' Only a rule with "group" takes it. For a run, add "diagonal" to "directions".',
  directions: ' Only a rule with "run" takes it. For a group, write "diagonal": true. For a shape, use "symmetry".',
  symmetry: ' Only a rule with "shape" takes it. A run has "directions".',
  gravity: ' For tiles that fall, write "fall": "down" at the top, beside "tiles".',
  unfinished: " The studio adds it to a draft that has errors. Remove it once they are mended.",
  fall: ' It belongs to the whole rule set. Move it to the top, beside "tiles".',
  refill: ' It belongs to the whole rule set. Move it to the top, beside "tiles".',
};

/** Checks an object field by field, with one problem at most for each. True if there was none. */
export function checkFields(schema: z.ZodObject, value: unknown, path: Path, report: Report): boolean {
  const known = Object.keys(schema.shape);
  if (!isFields(value)) {
    report("bad-rules", path, `it must be an object in { }, not ${quote(value)}.`);
    return false;
  }
  const faults: Parameters<Report>[] = [];
  for (const key of Object.keys(value)) {
    if (known.includes(key) || faults.length >= 20) continue;
    const mend = own(HOMES, key) ?? (suggest(key, known) || ` The fields are ${known.join(", ")}.`);
    faults.push(["unknown-field", [...path, key], `there is no field ${quote(key)}.${mend}`]);
  }
  for (const key of known) {
    const fault = checkField(schema.shape[key], key, value[key], path);
    if (fault) faults.push(fault);
  }
  for (const fault of faults) report(...fault);
  return faults.length === 0;
}

// No field may be this long, and zod would examine every item before it said so.
const HUGE = 10_000;

function checkField(schema: z.ZodType, key: string, value: unknown, path: Path): Parameters<Report> | undefined {
  const size = Array.isArray(value) ? value.length : 0;
  const issue = size > HUGE ? { code: "too_big", path: [] } : schema.safeParse(value).error?.issues[0];
  if (!issue) return undefined;
  if (value === undefined) return ["bad-rules", path, `"${key}" is missing. It must be ${describe(schema)}.`];
  const inner = issue.path as Path;
  const wrong = inner.reduce<unknown>((within, step) => (isObject(within) ? within[step] : within), value);
  const named = typeof inner[0] === "string" ? ` at ${quote(inner.join("."))}` : "";
  const tooBig = issue.code === "too_big";
  const given = tooBig && Array.isArray(wrong) ? `a list of ${wrong.length}` : quote(wrong);
  const choices = "values" in issue ? issue.values.map(String) : key === "produceAt" ? ["anchor", "changed"] : [];
  const guess = typeof wrong === "string" && !choices.includes(wrong) ? suggest(wrong, choices) : "";
  const message = `"${key}" cannot have ${given}${named}. It must be ${describe(schema)}.${guess}`;
  return [tooBig ? "over-limit" : "bad-rules", [...path, key, ...inner], message];
}

const KINDS = Object.keys(RULE_SCHEMAS) as (keyof typeof RULE_SCHEMAS)[];

export function checkRuleFields(rule: unknown, path: Path, report: Report): boolean {
  if (!isFields(rule)) return checkFields(RULE_SCHEMAS.shape, rule, path, report);
  const kinds = KINDS.filter((kind) => kind in rule);
  if (kinds.length === 1) return checkFields(RULE_SCHEMAS[kinds[0]], rule, path, report);
  if (kinds.length > 1) {
    report(
      "bad-rules",
      [...path, kinds[1]],
      `it has both "${kinds[0]}" and "${kinds[1]}". Keep one, or make two rules.`,
    );
    return false;
  }
  const isField = (key: string): boolean => KINDS.some((kind) => Object.hasOwn(RULE_SCHEMAS[kind].shape, key));
  const misspelt = Object.keys(rule).find((key) => !isField(key) && suggest(key, KINDS));
  if (misspelt)
    report("unknown-field", [...path, misspelt], `there is no field ${quote(misspelt)}.${suggest(misspelt, KINDS)}`);
  else report("bad-rules", path, 'it does not say what to find. Give it "shape", "run", "group" or "near".');
  return false;
}
