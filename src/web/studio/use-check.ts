// The check of a large rule set takes seconds, so it runs in a worker. Only the newest rule set waits for its turn.
import { checkRules, type Problem, type RuleSet } from "knockon/patterns";
import { useEffect, useMemo, useRef, useState } from "react";

interface Checked {
  readonly ruleSet: RuleSet;
  readonly problems: readonly Problem[];
}

function startChecker(onChecked: (checked: Checked) => void): { check(ruleSet: RuleSet): void; stop(): void } {
  const worker = new Worker(new URL("./check-worker.ts", import.meta.url), { type: "module" });
  let running: RuleSet | null = null;
  let newest: RuleSet | null = null;
  let hasFailed = false;
  function check(ruleSet: RuleSet): void {
    newest = ruleSet;
    if (hasFailed) onChecked({ ruleSet, problems: checkRules(ruleSet) });
    else if (running === null) {
      running = ruleSet;
      worker.postMessage(ruleSet);
    }
  }
  worker.onmessage = ({ data: problems }: MessageEvent<Problem[]>) => {
    const ruleSet = running as RuleSet;
    running = null;
    if (newest === ruleSet) onChecked({ ruleSet, problems });
    else if (newest) check(newest);
  };
  // The worker's script cannot be fetched once the server has stopped, and the studio needs no server otherwise.
  worker.onerror = () => {
    hasFailed = true;
    if (newest) check(newest);
  };
  return { check, stop: () => worker.terminate() };
}

/** While the check runs, the problems are `errors` if there are any, or else its last warnings for the rules that remain. */
export function useCheck(
  ruleSet: RuleSet,
  errors: readonly Problem[],
): { problems: readonly Problem[]; isChecking: boolean } {
  const [checked, setChecked] = useState<Checked | null>(null);
  const checker = useRef<ReturnType<typeof startChecker>>(null);
  useEffect(() => {
    checker.current = startChecker(setChecked);
    return checker.current.stop;
  }, []);
  useEffect(() => checker.current?.check(ruleSet), [ruleSet]);
  return useMemo(() => {
    if (checked?.ruleSet === ruleSet) return { problems: checked.problems, isChecking: false };
    if (errors.length > 0) return { problems: errors, isChecking: false };
    const stillThere = ({ severity, path, rule }: Problem): boolean =>
      severity === "warning" && ruleSet.rules[Number(path[1])]?.id === rule;
    return { problems: checked?.problems.filter(stillThere) ?? [], isChecking: true };
  }, [checked, ruleSet, errors]);
}
