import { checkRules, type RuleSet } from "knockon/patterns";

addEventListener("message", ({ data }: MessageEvent<RuleSet>) => postMessage(checkRules(data)));
