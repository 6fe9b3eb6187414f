import type { Result } from "knockon";
import { fail, isObject, quote } from "../../core/internal.ts";
import { plural } from "../../text/plural.ts";

export type Path = readonly (string | number)[];

/** Something wrong with a rule set. An error makes it unusable or fails an example; a warning is likely a mistake. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly code: string;
  /** It names the rule or example, the cause and the fix. */
  readonly message: string;
  /** Where in the rule set: `["rules", 2, "produce"]`. */
  readonly path: Path;
  /** The id of the rule, if it is about one. */
  readonly rule?: string;
  /** From 1, if the rule set came as text. */
  readonly line?: number;
}

export type Report = (code: string, path: Path, message: string, severity?: Problem["severity"]) => void;

/** Collects problems, and begins each message with the rule or example that it is about. */
export function reporter(ruleSet: unknown, problems: Problem[]): Report {
  return (code, path, message, severity = "error") => {
    const [list, place] = path;
    const items = isObject(ruleSet) ? ruleSet[list] : undefined;
    if ((list !== "rules" && list !== "examples") || typeof place !== "number" || !Array.isArray(items)) {
      problems.push({ severity, code, message, path });
      return;
    }
    const given: unknown = items[place]?.[list === "rules" ? "id" : "name"];
    const name = typeof given === "string" && given !== "" ? given : undefined;
    const about = `${list === "rules" ? "rule" : "example"} ${name === undefined ? `number ${place + 1}` : quote(name)}`;
    const rule = list === "rules" && name !== undefined && { rule: name };
    problems.push({ severity, code, message: `${about}: ${message}`, path, ...rule });
  };
}

/** A refusal counts its problems up to this, so the search for them can stop there. */
export const MOST_COUNTED = 50;

export function refusalOf([{ code, line, message }, ...more]: readonly Problem[]): Result<never> {
  const count = more.length + 1 >= MOST_COUNTED ? "many more problems" : plural(more.length, "more problem");
  const others = more.length === 0 ? "" : ` (And ${count}.)`;
  return fail(code, `${line === undefined ? "" : `line ${line}: `}${message}${others}`);
}
