import { PATTERN_LIMITS, type Problem, type Rule } from "knockon/patterns";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../ui/index.ts";
import { humanize } from "../words.ts";
import type { Edit, PanelProps } from "./draft.ts";
import { RulePicture, Tile } from "./pictures.tsx";
import { addRule, kindOf } from "./rule-edits.ts";

export const problemsAt = (problems: readonly Problem[], list: "rules" | "examples", place: number): Problem[] =>
  problems.filter(({ path }) => path[0] === list && path[1] === place);

export const severityClass = (problems: readonly Problem[]): string =>
  problems.some(({ severity }) => severity === "error") ? "bad" : "warn";

/** A picture has up to 64 tiles, so only the rows this near to the top of the view get one. */
const PICTURED_ROWS = 20;

interface RuleRowProps {
  rule: Rule;
  place: number;
  edit: Edit;
  isSelected: boolean;
  hasPicture: boolean;
  severity: Problem["severity"] | undefined;
}

// There may be 1,000 rows, of which an edit changes one.
const RuleRow = memo(({ rule, place, edit, isSelected, hasPicture, severity }: RuleRowProps) => (
  <li>
    <button
      type="button"
      className="studio-rule"
      aria-current={isSelected}
      onClick={() => edit((now) => ({ ...now, selected: place }))}
    >
      {hasPicture ? <RulePicture rule={rule} /> : <span className="studio-picture" />}
      <span className="studio-rule-name">
        <b>{rule.id}</b>
        <span className="muted">
          {kindOf(rule)} · {"manual" in rule && rule.manual ? "a player's move" : `priority ${rule.priority ?? 0}`}
        </span>
      </span>
      {severity ? (
        <span className={`badge ${severity === "error" ? "bad" : "warn"}`}>{humanize(severity)}</span>
      ) : (
        rule.produce !== undefined && <Tile name={rule.produce} />
      )}
    </button>
  </li>
));

export function RuleList({ draft, edit, problems }: PanelProps): ReactNode {
  const { rules } = draft.ruleSet;
  const ranked = [...rules.entries()].sort(([, a], [, b]) => (b.priority ?? 0) - (a.priority ?? 0));
  // A rule set has warnings only once it has no errors, so a rule never has both.
  const severities = new Map(
    problems.flatMap(({ path, severity }) => (path[0] === "rules" ? [[path[1], severity]] : [])),
  );
  const [topRow, setTopRow] = useState(0);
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
      <ul
        ref={list}
        className="plain-list"
        onScroll={({ currentTarget: box }) => setTopRow(Math.floor((box.scrollTop / box.scrollHeight) * rules.length))}
      >
        {ranked.map(([place, rule], i) => (
          <RuleRow
            key={place}
            {...{ rule, place, edit }}
            hasPicture={Math.abs(i - topRow) < PICTURED_ROWS}
            isSelected={place === draft.selected}
            severity={severities.get(place)}
          />
        ))}
      </ul>
      <p className="muted studio-hint">
        {rules.length === 0 ? "There are no rules yet." : "Where two want the same tiles, the higher one fires."}
      </p>
    </section>
  );
}
