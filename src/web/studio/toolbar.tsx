import { start } from "knockon";
import { blocks } from "knockon/games";
import { makeRules, PATTERN_LIMITS, type Problem, parseRules, type RuleSet } from "knockon/patterns";
import { type ReactNode, useRef, useState } from "react";
import { useLocation } from "wouter";
import { HUMAN, localUrl } from "../local/url.ts";
import { Button, Dialog, download, IconButton } from "../ui/index.ts";
import { count } from "../words.ts";
import { draftOf, withLooks } from "./draft.ts";
import { FileDialog } from "./file-dialog.tsx";
import { severityClass } from "./rule-list.tsx";
import { starters } from "./starters.ts";
import type { Editing } from "./use-draft.ts";

export function Toolbar({ editing, problems }: { editing: Editing; problems: readonly Problem[] }): ReactNode {
  const { draft, edit, undo, redo } = editing;
  const { ruleSet } = draft;
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"new" | "file" | "problems" | null>(null);
  // A message is about the rules as they were, and goes when they change.
  const [refusal, setRefusal] = useState<{ text: string; ruleSet: RuleSet } | null>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const refuse = (text: string): void => setRefusal({ text, ruleSet });
  const close = (): void => setDialog(null);

  function open(next: RuleSet): void {
    edit(() => draftOf(next));
    setRefusal(null);
    close();
  }

  function apply(next: RuleSet): void {
    const hasSameTiles = String(next.tiles) === String(ruleSet.tiles);
    edit((now) =>
      hasSameTiles
        ? { ...now, ruleSet: withLooks(next), selected: Math.min(now.selected, Math.max(0, next.rules.length - 1)) }
        : draftOf(next),
    );
    close();
  }

  async function importFile(file: File): Promise<void> {
    const bytes = await file
      .slice(0, PATTERN_LIMITS.fileBytes + 1)
      .arrayBuffer()
      .catch(() => null);
    const parsed = bytes && parseRules(new Uint8Array(bytes));
    if (parsed?.ok) open(parsed.value);
    else
      refuse(
        `${file.name}: ${parsed ? parsed.error.message : "it could not be read."} Nothing was imported, and your draft is as it was.`,
      );
  }

  function playBlocks(): void {
    const options = { rules: { ...ruleSet, examples: undefined } };
    const started = start(blocks, { seats: 1, seed: "studio", options });
    if (started.ok) navigate(localUrl({ game: blocks.id, seats: [HUMAN], options }));
    else refuse(`Blocks cannot be played by these rules yet. ${started.error.message}`);
  }

  function goTo({ path: [list, place] }: Problem): void {
    if (list === "rules" && typeof place === "number") edit((now) => ({ ...now, selected: place }));
    close();
  }

  return (
    <>
      <header className="studio-toolbar">
        <div className="row">
          <h1>Studio</h1>
          {problems.length === 0 ? (
            <span className="badge good">No problems</span>
          ) : (
            <button type="button" className={`badge ${severityClass(problems)}`} onClick={() => setDialog("problems")}>
              {count(problems.length, "problem")}
            </button>
          )}
        </div>
        <div className="studio-stepper">
          <IconButton icon="undo" label="Undo" disabled={!undo} onClick={undo} />
          <IconButton icon="redo" label="Redo" disabled={!redo} onClick={redo} />
        </div>
        <div className="studio-files">
          <Button onClick={() => setDialog("new")}>New</Button>
          <Button icon="upload" onClick={() => chooser.current?.click()}>
            Import
          </Button>
          <Button icon="download" onClick={() => download("rules.json", makeRules(ruleSet))}>
            Export
          </Button>
          <Button onClick={() => setDialog("file")}>Text</Button>
        </div>
        <Button className="primary" icon="play" onClick={playBlocks}>
          Play Blocks with these rules
        </Button>
        <input
          ref={chooser}
          type="file"
          accept=".json,.jsonc,.txt,application/json"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) void importFile(target.files[0]);
            target.value = "";
          }}
        />
      </header>
      {refusal?.ruleSet === ruleSet && (
        <div className="notice bad studio-refusal">
          <p role="alert">{refusal.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => setRefusal(null)} />
        </div>
      )}
      {dialog === "new" && (
        <Dialog title="Begin again from" onClose={close}>
          <div className="stack studio-choices">
            {starters().map(([name, about, starter]) => (
              <button key={name} type="button" onClick={() => open(starter)}>
                <b>{name}</b> <span className="muted">{about}</span>
              </button>
            ))}
            <p className="muted studio-hint">This replaces your draft. Undo brings it back.</p>
          </div>
        </Dialog>
      )}
      {dialog === "problems" && (
        <Dialog title="Problems" onClose={close}>
          <div className="stack studio-choices">
            {problems.slice(0, 100).map((problem) => (
              <button
                key={`${problem.path} ${problem.message}`}
                type="button"
                className={`notice ${severityClass([problem])}`}
                onClick={() => goTo(problem)}
              >
                {problem.message}
              </button>
            ))}
          </div>
        </Dialog>
      )}
      {dialog === "file" && <FileDialog ruleSet={ruleSet} onApply={apply} onClose={close} />}
    </>
  );
}
