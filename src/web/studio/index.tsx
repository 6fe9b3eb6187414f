import { tileLooks } from "knockon/patterns";
import { type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { watchStored } from "../storage.ts";
import { Button, IconButton } from "../ui/index.ts";
import { openLink } from "./open.ts";
import { Looks } from "./pictures.tsx";
import { RuleEditor } from "./rule-editor.tsx";
import { problemsAt, RuleList } from "./rule-list.tsx";
import { DraftStore, Store } from "./store.ts";
import { TestPanel } from "./test-panel.tsx";
import { TileList } from "./tile-list.tsx";
import { Toolbar } from "./toolbar.tsx";
import { useCheck } from "./use-check.ts";
import { useMatcher } from "./use-matcher.ts";
import "../boards/blocks/board.css";
import "./layout.css";
import "./grid.css";

/** Lets the store hear other tabs, links in the address bar, and the keys for undo and redo. */
function connect(store: DraftStore): () => void {
  const listening = new AbortController();
  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).matches("textarea, input[type=text], input[type=number]");
    if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  }
  addEventListener("keydown", onKeyDown, { signal: listening.signal });
  addEventListener("hashchange", () => openLink(store), { signal: listening.signal });
  void openLink(store);
  const unwatch = watchStored(store.follow);
  return () => {
    listening.abort();
    unwatch();
  };
}

/** Where a designer draws pattern rules and tries them. */
export default function Studio(): ReactNode {
  const [store] = useState(() => new DraftStore());
  useEffect(() => connect(store), [store]);
  const state = useSyncExternalStore(store.subscribe, store.getState);
  const { draft, notice } = state;
  const { edit } = store;
  const { ruleSet } = draft;
  const looks = useMemo(
    () => tileLooks({ tiles: ruleSet.tiles, looks: ruleSet.looks }),
    [ruleSet.tiles, ruleSet.looks],
  );
  const { matcher, errors } = useMatcher(ruleSet);
  const { problems, isChecking } = useCheck(ruleSet, errors);
  return (
    <Store value={store}>
      <Looks value={looks}>
        <div className="studio">
          <Toolbar state={state} problems={problems} isChecking={isChecking} />
          {notice && (
            <div className="notice bad studio-refusal">
              <p role="alert">{notice.text}</p>
              {notice.action && (
                <Button className="compact" onClick={notice.action.run}>
                  {notice.action.label}
                </Button>
              )}
              <IconButton icon="close" label="Dismiss" onClick={() => store.tell(undefined)} />
            </div>
          )}
          <div key={draft.id} className="studio-columns">
            <RuleList draft={draft} edit={edit} problems={problems} />
            <RuleEditor draft={draft} edit={edit} problems={problemsAt(problems, "rules", draft.selected)} />
            <TestPanel draft={draft} edit={edit} problems={problems} matcher={matcher} isChecking={isChecking} />
            <TileList ruleSet={ruleSet} edit={edit} />
          </div>
        </div>
      </Looks>
    </Store>
  );
}
