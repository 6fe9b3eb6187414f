import { checkRules, tileLooks } from "knockon/patterns";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { Looks } from "./pictures.tsx";
import { RuleEditor } from "./rule-editor.tsx";
import { problemsAt, RuleList } from "./rule-list.tsx";
import { TestPanel } from "./test-panel.tsx";
import { TileList } from "./tile-list.tsx";
import { Toolbar } from "./toolbar.tsx";
import { useDraft } from "./use-draft.ts";
import "../boards/blocks/board.css";
import "./layout.css";
import "./grid.css";

/** Where a designer draws pattern rules and tries them. */
export default function Studio(): ReactNode {
  const editing = useDraft();
  const { draft, edit } = editing;
  const looks = useMemo(() => tileLooks(draft.ruleSet), [draft.ruleSet]);
  // The check tries every rule against the others, so drawing does not wait for it.
  const checked = useDeferredValue(draft.ruleSet);
  const problems = useMemo(() => checkRules(checked), [checked]);
  return (
    <Looks value={looks}>
      <div className="studio">
        <Toolbar editing={editing} problems={problems} />
        <div className="studio-columns">
          <RuleList draft={draft} edit={edit} problems={problems} />
          <RuleEditor draft={draft} edit={edit} problems={problemsAt(problems, "rules", draft.selected)} />
          <TestPanel draft={draft} edit={edit} problems={problems} />
          <TileList ruleSet={draft.ruleSet} edit={edit} />
        </div>
      </div>
    </Looks>
  );
}
