import { start } from "knockon";
import { blocks } from "knockon/games";
import type { Problem } from "knockon/patterns";
import { type ReactNode, useRef, useState } from "react";
import { useLocation } from "wouter";
import { HUMAN, localUrl } from "../local/url.ts";
import { Button, Dialog, download, IconButton } from "../ui/index.ts";
import { count } from "../words.ts";
import { nameOf } from "./draft.ts";
import { DraftsDialog } from "./drafts-dialog.tsx";
import { LiveInput } from "./fields.tsx";
import { FileDialog } from "./file-dialog.tsx";
import { LinkDialog } from "./link-dialog.tsx";
import { importFile, playableDraft, withFreeName } from "./open.ts";
import { fileOf } from "./rule-file.ts";
import { severityClass } from "./rule-list.tsx";
import { starters } from "./starters.ts";
import { type StudioState, useStore } from "./store.ts";

interface ToolbarProps {
  state: StudioState;
  problems: readonly Problem[];
  isChecking: boolean;
}

export function Toolbar({ state: { draft, past, future }, problems, isChecking }: ToolbarProps): ReactNode {
  const store = useStore();
  const { edit } = store;
  const { ruleSet } = draft;
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"new" | "drafts" | "file" | "link" | "problems" | null>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const close = (): void => setDialog(null);

  function rename(text: string): string | undefined {
    const title = text.trim();
    return title === ""
      ? "A draft needs a name."
      : void edit((now) => ({ ...now, ruleSet: { ...now.ruleSet, title } }));
  }

  function playBlocks(): void {
    if (ruleSet.rules.length > 0 && ruleSet.rules.every((rule) => "manual" in rule && rule.manual)) {
      store.tell({
        text: "Every rule is a player's move, and Blocks offers none. Play them on the test grid, under Move.",
      });
      return;
    }
    const options = { rules: { ...ruleSet, examples: undefined } };
    const started = start(blocks, { seats: 1, seed: "studio", options });
    if (started.ok) navigate(localUrl({ game: blocks.id, seats: [HUMAN], options }));
    else
      store.tell({
        text: `Blocks cannot be played by these rules yet. ${started.error.message.replace(/^options\.rules: (.)/, (_, first: string) => first.toUpperCase())}`,
      });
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
          <LiveInput
            key={draft.id}
            className="input studio-title"
            aria-label="Name of the draft"
            maxLength={200}
            value={nameOf(draft)}
            accept={rename}
          />
          {isChecking ? (
            <span className="badge">Checking…</span>
          ) : problems.length === 0 ? (
            <span className="badge good">No problems</span>
          ) : (
            <button type="button" className={`badge ${severityClass(problems)}`} onClick={() => setDialog("problems")}>
              {count(problems.length, "problem")}
            </button>
          )}
        </div>
        <div className="studio-stepper">
          <IconButton icon="undo" label="Undo" disabled={past.length === 0} onClick={store.undo} />
          <IconButton icon="redo" label="Redo" disabled={future.length === 0} onClick={store.redo} />
        </div>
        <div className="studio-files">
          <Button onClick={() => setDialog("new")}>New</Button>
          <Button onClick={() => setDialog("drafts")}>Drafts</Button>
          <Button icon="upload" onClick={() => chooser.current?.click()}>
            Import
          </Button>
          <Button icon="download" onClick={() => download("rules.json", fileOf(ruleSet))}>
            Export
          </Button>
          <Button icon="link" onClick={() => setDialog("link")}>
            Link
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
            if (target.files?.[0]) void importFile(store, target.files[0]);
            target.value = "";
          }}
        />
      </header>
      {dialog === "new" && (
        <Dialog title="Begin a new draft from" onClose={close}>
          <div className="stack studio-choices">
            {starters().map(([name, about, starter]) => (
              <button
                key={name}
                type="button"
                onClick={() => {
                  store.open(withFreeName(playableDraft(starter, name === "Blank" ? "Untitled" : name)));
                  close();
                }}
              >
                <b>{name}</b> <span className="muted">{about}</span>
              </button>
            ))}
            <p className="muted studio-hint">Your present work stays under Drafts.</p>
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
      {dialog === "file" && <FileDialog draft={draft} onClose={close} />}
      {dialog === "drafts" && <DraftsDialog draft={draft} onClose={close} />}
      {dialog === "link" && <LinkDialog ruleSet={ruleSet} onClose={close} />}
    </>
  );
}
