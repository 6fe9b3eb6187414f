// The open draft and its undo history. It is saved only in answer to the user, never to what another tab has saved,
// so that an idle tab cannot write an old draft back.
import { createContext, useContext } from "react";
import type { Draft, Edit } from "./draft.ts";
import { draftToOpen, loadDraft, readDraft, rememberOpen, saveDraft } from "./saved-drafts.ts";

const MAX_UNDO = 200;

/** Why something was not done. It goes with the next edit. */
export interface Notice {
  readonly text: string;
  readonly action?: { readonly label: string; run(): void };
}

export interface StudioState {
  readonly past: readonly Draft[];
  readonly draft: Draft;
  readonly future: readonly Draft[];
  readonly gesture?: string | undefined;
  readonly notice?: Notice | undefined;
}

const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

function edited(state: StudioState, draft: Draft, gesture: string | undefined): StudioState {
  const before = state.draft;
  // Choosing another rule is not worth an undo.
  if (draft.id === before.id && same(draft.ruleSet, before.ruleSet) && same(draft.scene, before.scene)) {
    return { ...state, draft: { ...draft, ruleSet: before.ruleSet, scene: before.scene } };
  }
  const continuesGesture = gesture !== undefined && gesture === state.gesture;
  return { past: continuesGesture ? state.past : [...state.past, before].slice(-MAX_UNDO), draft, future: [], gesture };
}

export class DraftStore {
  private state: StudioState = { past: [], draft: draftToOpen(), future: [] };
  /** The open draft as this tab last saw it in storage. */
  private stored: unknown = readDraft(this.state.draft.id);
  /** The state before the first key was typed in a field, for as long as nothing else has happened. */
  private typing: { visit: object; before: StudioState } | null = null;
  private isBusy = false;
  private readonly listeners = new Set<() => void>();

  readonly getState = (): StudioState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly edit: Edit = (change, gesture) => this.commit(edited(this.state, change(this.state.draft), gesture));

  /**
   * Applies the whole text of a field to the draft as it was when this `visit` to the field began. So the texts on the way,
   * such as the "2" of "20", leave no trace, a refused text leaves the old value, and one undo takes back one visit.
   */
  retype(visit: object, apply: () => string | undefined): string | undefined {
    const shown = this.state;
    const before = this.typing?.visit === visit ? this.typing.before : shown;
    [this.state, this.isBusy] = [{ ...before, notice: undefined }, true];
    try {
      return apply();
    } finally {
      const next = this.state;
      [this.state, this.isBusy] = [shown, false];
      this.commit(next);
      this.typing = { visit, before };
    }
  }

  /** Opens a new draft or a saved one. Undo returns to the one before. */
  open(draft: Draft): void {
    this.commit({ ...edited(this.state, draft, undefined), notice: undefined });
  }

  readonly undo = (): void => {
    const { past, draft, future } = this.state;
    if (past.length > 0)
      this.commit({ past: past.slice(0, -1), draft: this.latest(past[past.length - 1]), future: [draft, ...future] });
  };

  readonly redo = (): void => {
    const { past, draft, future } = this.state;
    if (future.length > 0)
      this.commit({ past: [...past, draft], draft: this.latest(future[0]), future: future.slice(1) });
  };

  readonly tell = (notice: Notice | undefined): void => this.show({ ...this.state, notice });

  /** Takes in what another tab has saved of the open draft. */
  readonly follow = (): void => {
    const { id, selected } = this.state.draft;
    const stored = this.isBusy ? undefined : readDraft(id);
    if (stored === undefined || same(stored, this.stored)) return;
    this.stored = stored;
    const theirs = loadDraft(id);
    if (theirs === null) return;
    this.typing = null;
    const draft = { ...theirs, selected: Math.min(selected, Math.max(0, theirs.ruleSet.rules.length - 1)) };
    this.show(edited(this.state, draft, "another tab"));
  };

  /** Another tab may have worked on a draft since this one left it. */
  private latest(draft: Draft): Draft {
    return (draft.id !== this.state.draft.id && loadDraft(draft.id)) || draft;
  }

  private commit(next: StudioState): void {
    if (this.isBusy) {
      this.state = next;
      return;
    }
    this.typing = null;
    if (next.draft !== this.state.draft) {
      // Saving calls `follow`, which must not take this for another tab's work.
      this.isBusy = true;
      saveDraft(next.draft);
      this.isBusy = false;
      this.stored = readDraft(next.draft.id);
      rememberOpen(next.draft.id);
    }
    this.show(next);
  }

  private show(next: StudioState): void {
    this.state = next;
    for (const listener of this.listeners) listener();
  }
}

export const Store = createContext<DraftStore | null>(null);

export const useStore = (): DraftStore => useContext(Store) as DraftStore;
