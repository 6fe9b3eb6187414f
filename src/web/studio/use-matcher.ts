import type { Problem, RuleSet } from "knockon/patterns";
import { useEffect, useMemo, useState } from "react";
import { compileUsable } from "./test-run.ts";

const MANY_RULES = 100;
const PAUSE_MS = 800;
const NONE: readonly Problem[] = [];

/** The draft's rules, compiled. Compiling many rules would hold up each key, so that waits for a pause in the edits. */
export function useMatcher(ruleSet: RuleSet): ReturnType<typeof compileUsable> {
  const [settled, setSettled] = useState(ruleSet);
  // A matcher for other tiles could not read the test grid.
  const mayWait = ruleSet.rules.length > MANY_RULES && ruleSet.tiles === settled.tiles;
  if (!mayWait && settled !== ruleSet) setSettled(ruleSet);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(ruleSet), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [ruleSet]);
  const source = mayWait ? settled : ruleSet;
  const { matcher, errors } = useMemo(() => compileUsable(source), [source]);
  return { matcher, errors: source === ruleSet ? errors : NONE };
}
