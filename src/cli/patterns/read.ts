import { existsSync } from "node:fs";
import { KnockonError, type Result } from "knockon";
import { makeRules, PATTERN_LIMITS } from "knockon/patterns";
import { readText } from "../../node/files.ts";

export async function readRuleFile(file: string): Promise<string> {
  if (file !== "blocks" || existsSync(file)) return readText(file, PATTERN_LIMITS.fileBytes);
  const { blocksRules } = await import("knockon/games");
  return makeRules(blocksRules());
}

/** The value of a result, or its failure thrown with the name of the file. */
export function from<T>(file: string, result: Result<T>): T {
  if (result.ok) return result.value;
  throw new KnockonError(result.error.code, `${file}: ${result.error.message}`);
}
