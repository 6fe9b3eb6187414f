import { useCallback, useEffect, useRef, useState } from "react";
import { readStored, watchStored, writeStored } from "../storage.ts";
import { type Draft, type Edit, restore } from "./draft.ts";

const KEY = "studio";
const MAX_UNDO = 200;

interface Timeline {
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

function edited(timeline: Timeline, draft: Draft, gesture: string | undefined): Timeline {
  const before = timeline.draft;
  // Only choosing another rule is not worth an undo.
  if (same(draft.ruleSet, before.ruleSet) && same(draft.scene, before.scene)) {
    return draft.selected === before.selected
      ? timeline
      : { ...timeline, draft: { ...before, selected: draft.selected }, gesture };
  }
  const goesOn = gesture !== undefined && gesture === timeline.gesture;
  return { past: goesOn ? timeline.past : [...timeline.past, before].slice(-MAX_UNDO), draft, future: [], gesture };
}

function undone(timeline: Timeline): Timeline {
  const { past, draft, future } = timeline;
  return past.length === 0
    ? timeline
    : { past: past.slice(0, -1), draft: past[past.length - 1], future: [draft, ...future] };
}

function redone(timeline: Timeline): Timeline {
  const { past, draft, future } = timeline;
  return future.length === 0 ? timeline : { past: [...past, draft], draft: future[0], future: future.slice(1) };
}

/** The draft, with undo by button and by key. It is stored at every edit, and follows edits made in other tabs. */
export function useDraft(): Editing {
  const [timeline, setTimeline] = useState<Timeline>(() => ({ past: [], draft: restore(readStored(KEY)), future: [] }));
  const { draft } = timeline;
  const edit = useCallback<Edit>(
    (change, gesture) => setTimeline((now) => edited(now, change(now.draft), gesture)),
    [],
  );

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
      setTimeline(key === "y" || event.shiftKey ? redone : undone);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return {
    draft,
    edit,
    undo: timeline.past.length > 0 ? () => setTimeline(undone) : undefined,
    redo: timeline.future.length > 0 ? () => setTimeline(redone) : undefined,
  };
}
