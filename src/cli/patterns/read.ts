import { existsSync } from "node:fs";
import { makeRules, PATTERN_LIMITS } from "knockon/patterns";
import { readText } from "../../node/files.ts";

export async function readRuleFile(file: string): Promise<string> {
  if (file !== "blocks" || existsSync(file)) return readText(file, PATTERN_LIMITS.fileBytes);
  const { blocksRules } = await import("knockon/games");
  return makeRules(blocksRules());
}
