import { PATTERN_LIMITS, type Problem } from "knockon/patterns";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "../ui/index.ts";
import type { PanelProps } from "./draft.ts";
import { RulePicture, Tile } from "./pictures.tsx";
import { addRule, kindOf } from "./rule-edits.ts";

export const problemsAt = (problems: readonly Problem[], list: "rules" | "examples", place: number): Problem[] =>
  problems.filter(({ path }) => path[0] === list && path[1] === place);

export const severityClass = (problems: readonly Problem[]): string =>
  problems.some(({ severity }) => severity === "error") ? "bad" : "warn";

export function RuleList({ draft, edit, problems }: PanelProps): ReactNode {
  const { rules } = draft.ruleSet;
  const ranked = [...rules.entries()].sort(([, a], [, b]) => (b.priority ?? 0) - (a.priority ?? 0));
  const list = useRef<HTMLUListElement>(null);
  const row = ranked.findIndex(([place]) => place === draft.selected);
  // Only the list scrolls: scrollIntoView would pull the whole page away from the field being edited.
  useEffect(() => {
    const [box, item] = [list.current, list.current?.children[row] as HTMLElement | undefined];
    if (box && item)
      box.scrollTop = Math.min(
        item.offsetTop,
        Math.max(box.scrollTop, item.offsetTop + item.offsetHeight - box.clientHeight),
      );
  }, [row]);
  return (
    <section className="panel studio-rules" aria-labelledby="studio-rules">
      <header>
        <h2 id="studio-rules">Rules</h2>
        <Button
          className="compact"
          icon="plus"
          disabled={rules.length >= PATTERN_LIMITS.rules}
          onClick={() => edit((now) => addRule(now))}
        >
          Add rule
        </Button>
      </header>
      <ul ref={list} className="plain-list">
        {ranked.map(([place, rule]) => {
          const own = problemsAt(problems, "rules", place);
          return (
            <li key={place}>
              <button
                type="button"
                className="studio-rule"
                aria-current={place === draft.selected}
                onClick={() => edit((now) => ({ ...now, selected: place }))}
              >
                <RulePicture rule={rule} />
                <span className="studio-rule-name">
                  <b>{rule.id}</b>
                  <span className="muted">
                    {kindOf(rule)} · priority {rule.priority ?? 0}
                  </span>
                </span>
                {own.length > 0 ? (
                  <span className={`badge ${severityClass(own)}`}>
                    {severityClass(own) === "bad" ? "Error" : "Warning"}
                  </span>
                ) : (
                  rule.produce !== undefined && <Tile name={rule.produce} />
                )}
              </button>
            </li>
          );
        })}
      </ul>
      <p className="muted studio-hint">
        {rules.length === 0 ? "There are no rules yet." : "Where two want the same tiles, the higher one fires."}
      </p>
    </section>
  );
}
