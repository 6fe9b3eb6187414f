import { makeRules, parseRules, type RuleSet } from "knockon/patterns";
import { type ReactNode, useMemo, useState } from "react";
import { Button, Dialog } from "../ui/index.ts";

interface FileDialogProps {
  ruleSet: RuleSet;
  onApply(ruleSet: RuleSet): void;
  onClose(): void;
}

/** The rule file as text, to read, copy, paste or edit. */
export function FileDialog({ ruleSet, onApply, onClose }: FileDialogProps): ReactNode {
  const [text, setText] = useState(() => makeRules(ruleSet));
  const parsed = useMemo(() => parseRules(text), [text]);
  return (
    <Dialog title="The rule file" onClose={onClose}>
      <div className="stack">
        <textarea
          className="input studio-text"
          aria-label="The rule file's text"
          spellCheck={false}
          wrap="off"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <p className={`notice ${parsed.ok ? "good" : "bad"}`} role="status">
          {parsed.ok ? "It is well formed." : parsed.error.message}
        </p>
        <Button className="primary" disabled={!parsed.ok} onClick={() => parsed.ok && onApply(parsed.value)}>
          Apply
        </Button>
      </div>
    </Dialog>
  );
}
