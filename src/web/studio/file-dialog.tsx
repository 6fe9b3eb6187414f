import { makeRules, type RuleSet } from "knockon/patterns";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { Button, Dialog } from "../ui/index.ts";
import type { Draft } from "./draft.ts";
import { playableDraft } from "./open.ts";
import { readFile } from "./rule-file.ts";
import { useStore } from "./store.ts";
import { withLooks } from "./tile-colors.ts";
import { withTiles } from "./tile-edits.ts";

function applied(draft: Draft, ruleSet: RuleSet): Draft {
  const scene = withTiles(draft.scene, draft.ruleSet.tiles, ruleSet.tiles);
  // Another game has been pasted in, which begins on its own grid.
  const isAnother = !ruleSet.tiles.some((name) => draft.ruleSet.tiles.includes(name));
  if (isAnother) return { ...playableDraft(ruleSet, draft.name), id: draft.id };
  const selected = Math.min(draft.selected, Math.max(0, ruleSet.rules.length - 1));
  return { ...draft, ruleSet: withLooks(ruleSet), scene, selected, text: undefined };
}

/** The rule file as text, to read, copy, paste or edit. Edits stay with the draft until they are applied or discarded. */
export function FileDialog({ draft, onClose }: { draft: Draft; onClose(): void }): ReactNode {
  const { edit, tell } = useStore();
  const original = useMemo(() => makeRules(draft.ruleSet), [draft.ruleSet]);
  const text = draft.text ?? original;
  const settled = useDeferredValue(text);
  const { ruleSet, error } = useMemo(() => readFile(settled), [settled]);
  const setText = (next: string): void => edit((now) => ({ ...now, text: next === original ? undefined : next }));

  function apply(): void {
    const read = readFile(text).ruleSet;
    if (read === null) return;
    edit((now) => applied(now, read));
    onClose();
  }

  function close(): void {
    if (draft.text !== undefined)
      tell({ text: "Your edits to the text are kept, but not applied. Open Text to apply or discard them." });
    onClose();
  }

  return (
    <Dialog title="The rule file" onClose={close}>
      <div className="stack">
        <textarea
          className="input studio-text"
          aria-label="The rule file's text"
          spellCheck={false}
          wrap="off"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <p className={`notice ${error === null ? "good" : ruleSet ? "warn" : "bad"}`} role="status">
          {error ?? "It is well formed."}
        </p>
        <div className="row">
          <Button className="grow" disabled={draft.text === undefined} onClick={() => setText(original)}>
            Discard edits
          </Button>
          <Button className="grow primary" disabled={ruleSet === null} onClick={apply}>
            Apply
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
