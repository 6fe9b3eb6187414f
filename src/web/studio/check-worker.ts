// The Web Worker that runs `checkRules` for use-check.ts.
import { checkRules, type RuleSet } from "knockon/patterns";

addEventListener("message", ({ data }: MessageEvent<RuleSet>) => postMessage(checkRules(data)));
