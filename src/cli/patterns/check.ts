import { checkRules, type Problem, parseRules } from "knockon/patterns";
import { unwrapFrom } from "../../node/files.ts";
import { plural } from "../../text/plural.ts";
import { printable } from "../../text/printable.ts";
import { printJson } from "../output.ts";
import { readRuleFile } from "./read.ts";

// In a file with very many problems, the later ones have no line.
const byLine = (a: Problem, b: Problem): number =>
  (a.line ?? Number.MAX_SAFE_INTEGER) - (b.line ?? Number.MAX_SAFE_INTEGER);

export async function checkFile(file: string, flags: { allowWarnings?: boolean; json?: boolean }): Promise<void> {
  const text = await readRuleFile(file);
  const problems = checkRules(text);
  // What is not even JSON is bad input rather than a failed check.
  if (problems[0]?.code === "bad-json") unwrapFrom(file, parseRules(text));
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const ok = flags.allowWarnings ? errors === 0 : problems.length === 0;
  if (!ok) process.exitCode = 1;
  if (flags.json) printJson({ ok, problems });
  else if (problems.length > 0) {
    for (const { line, severity, code, message } of problems.toSorted(byLine)) {
      console.log(printable(`${file}${line === undefined ? "" : `:${line}`}: ${severity}: ${message} [${code}]`));
    }
    console.log(`${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}.`);
  } else {
    const { rules, examples = [] } = unwrapFrom(file, parseRules(text));
    console.log(
      printable(`${file}: no problems in ${plural(rules.length, "rule")} and ${plural(examples.length, "example")}.`),
    );
  }
}
