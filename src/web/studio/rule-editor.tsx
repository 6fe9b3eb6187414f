import { PATTERN_LIMITS, type Problem, type Rule } from "knockon/patterns";
import type { ReactNode } from "react";
import { Button, IconButton, Segmented } from "../ui/index.ts";
import { humanize } from "../words.ts";
import { GroupEditor, NearEditor, RunEditor } from "./count-editors.tsx";
import type { PanelProps } from "./draft.ts";
import { LiveInput } from "./fields.tsx";
import { ProductEditor } from "./product-editor.tsx";
import { addRule, changeKind, KINDS, kindOf, removeRule, replaceRule } from "./rule-edits.ts";
import { severityClass } from "./rule-list.tsx";
import { ShapeEditor } from "./shape-editor.tsx";

/** A problem's message without the name of its rule or example, for where that is plain. */
export function messageWithoutName({ message }: Problem): string {
  const cause = message.replace(/^(rule|example) (".*?[^\\]"|".*?…|number \d+): /, "");
  return cause.charAt(0).toUpperCase() + cause.slice(1);
}

/** `problems` are those of the selected rule. */
export function RuleEditor({ draft, edit, problems }: PanelProps): ReactNode {
  const { ruleSet, selected } = draft;
  const rule: Rule | undefined = ruleSet.rules[selected];
  if (rule === undefined) {
    return (
      <section className="panel studio-editor studio-vacant" aria-label="Rule">
        <p className="muted">
          A rule finds a shape, a run, a group or tiles that are near, and turns them into something else.
        </p>
        <Button className="primary" icon="plus" onClick={() => edit((now) => addRule(now))}>
          Draw the first rule
        </Button>
      </section>
    );
  }

  const set = (fields: Partial<Rule>, gesture?: string): void =>
    edit(
      (now) => replaceRule(now, { ...now.ruleSet.rules[selected], ...fields } as Rule),
      gesture && `${selected} ${gesture}`,
    );

  function rename(text: string): string | undefined {
    const id = text.trim();
    if (id === "") return "A rule needs a name.";
    if (ruleSet.rules.some((other, place) => place !== selected && other.id === id))
      return `Another rule is already named "${id}".`;
    return void set({ id });
  }

  return (
    <section className="panel studio-editor" aria-label="Rule">
      <header>
        <LiveInput
          className="input studio-name"
          aria-label="Rule name"
          title="A name that no other rule has"
          maxLength={PATTERN_LIMITS.name}
          value={rule.id}
          accept={rename}
        />
        <Button
          className="compact quiet"
          disabled={ruleSet.rules.length >= PATTERN_LIMITS.rules}
          onClick={() => edit((now) => addRule(now, rule))}
        >
          Duplicate
        </Button>
        <IconButton icon="trash" label="Delete the rule" onClick={() => edit(removeRule)} />
      </header>
      <div className="stack">
        <Segmented
          label="Kind of rule"
          value={kindOf(rule)}
          options={KINDS.map((kind) => [kind, humanize(kind)] as const)}
          onChange={(kind) => edit((now) => changeKind(now, kind))}
        />
        {"shape" in rule && <ShapeEditor key={`${selected} ${ruleSet.rules.length}`} rule={rule} set={set} />}
        {"run" in rule && <RunEditor key={selected} rule={rule} set={set} />}
        {"group" in rule && <GroupEditor key={selected} rule={rule} set={set} />}
        {"near" in rule && <NearEditor rule={rule} set={set} />}
        <div className="stack studio-problems" role="status">
          {problems.map((problem) => (
            <p key={problem.message} className={`notice ${severityClass([problem])}`}>
              {messageWithoutName(problem)}
            </p>
          ))}
        </div>
        <ProductEditor rule={rule} set={set} />
        {/* biome-ignore lint/a11y/noLabelWithoutControl: the component is an input */}
        <label className="field">
          <span>Description for players</span>
          <LiveInput
            spellCheck
            maxLength={500}
            value={rule.description ?? ""}
            accept={(text) => void set({ description: text || undefined })}
          />
        </label>
      </div>
    </section>
  );
}
