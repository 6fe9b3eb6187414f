// A game imports a rule file as a value, so `compileRules` knows no lines, and the stack names only the line of its call.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { KnockonError } from "knockon";

/** "rules.json:17: …", if what was thrown is the first mistake of a rule file among `files`. */
export async function mistakeInRuleFile(error: unknown, files: readonly string[]): Promise<string | undefined> {
  if (!(error instanceof KnockonError)) return undefined;
  for (const file of files.filter((name) => /\.json$/i.test(name))) {
    const { parseRules } = await import("knockon/patterns");
    const parsed = parseRules(readFileSync(file));
    const [, line, cause] = (!parsed.ok && /^line (\d+): (.*?)(?: \(And [^()]*\))?$/.exec(parsed.error.message)) || [];
    if (cause && error.message.includes(cause)) return `${relative(".", file)}:${line}: ${error.message}`;
  }
  return undefined;
}
