import { useCallback, useEffect, useRef, useState } from "react";
import { readStored, watchStored, writeStored } from "../storage.ts";
import { type Draft, type Edit, restore } from "./draft.ts";

const KEY = "studio";
const MAX_UNDO = 200;

interface UndoHistory {
  readonly past: readonly Draft[];
  readonly draft: Draft;
  readonly future: readonly Draft[];
  readonly gesture?: string;
}

export interface Editing {
  readonly draft: Draft;
  readonly edit: Edit;
  /** Undefined when there is nothing to undo or redo. */
  readonly undo?: () => void;
  readonly redo?: () => void;
}

const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

function edited(history: UndoHistory, draft: Draft, gesture: string | undefined): UndoHistory {
  const before = history.draft;
  // Only choosing another rule is not worth an undo.
  if (same(draft.ruleSet, before.ruleSet) && same(draft.scene, before.scene)) {
    return draft.selected === before.selected
      ? history
      : { ...history, draft: { ...before, selected: draft.selected }, gesture };
  }
  const continuesGesture = gesture !== undefined && gesture === history.gesture;
  return {
    past: continuesGesture ? history.past : [...history.past, before].slice(-MAX_UNDO),
    draft,
    future: [],
    gesture,
  };
}

function undone(history: UndoHistory): UndoHistory {
  const { past, draft, future } = history;
  return past.length === 0
    ? history
    : { past: past.slice(0, -1), draft: past[past.length - 1], future: [draft, ...future] };
}

function redone(history: UndoHistory): UndoHistory {
  const { past, draft, future } = history;
  return future.length === 0 ? history : { past: [...past, draft], draft: future[0], future: future.slice(1) };
}

/** The draft, with undo by button and by key. It is stored at every edit, and follows edits made in other tabs. */
export function useDraft(): Editing {
  const [history, setHistory] = useState<UndoHistory>(() => ({
    past: [],
    draft: restore(readStored(KEY)),
    future: [],
  }));
  const { draft } = history;
  const edit = useCallback<Edit>((change, gesture) => setHistory((now) => edited(now, change(now.draft), gesture)), []);

  // What was read is not written back: by then the tab that wrote it may have written more.
  const stored = useRef<unknown>(draft);
  useEffect(() => {
    if (same(stored.current, draft)) return;
    stored.current = draft;
    writeStored(KEY, draft);
  }, [draft]);

  useEffect(
    () =>
      watchStored(() => {
        const now = readStored(KEY);
        if (now === undefined || same(now, stored.current)) return;
        const theirs = restore(now);
        stored.current = theirs;
        edit(() => theirs);
      }),
    [edit],
  );

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      const isTyping = (event.target as Element).matches("textarea, input[type=text], input[type=number]");
      if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      setHistory(key === "y" || event.shiftKey ? redone : undone);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return {
    draft,
    edit,
    undo: history.past.length > 0 ? () => setHistory(undone) : undefined,
    redo: history.future.length > 0 ? () => setHistory(redone) : undefined,
  };
}
