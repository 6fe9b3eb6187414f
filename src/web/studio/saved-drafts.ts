// Drafts in the browser's storage. Each has a key of its own, so that tabs on different drafts never overwrite each other.
import { blocksRules } from "knockon/games";
import { readStored, storedCollection, writeStored } from "../storage.ts";
import { type Draft, draftOf, emptyScene, type Scene } from "./draft.ts";
import { isEditable } from "./rule-file.ts";

export interface SavedDraft extends Draft {
  /** When it was last saved, or 0 if that is not known. */
  readonly at: number;
}

/** The first draft has the key of the only draft of release 1.0, which has no `id` or `at` and so opens as it is. */
const FIRST = "first";
const KEY = "studio";
const others = storedCollection<SavedDraft>(KEY, Number.POSITIVE_INFINITY);

/** As it was stored, and not yet checked. */
export function readDraft(id: string): SavedDraft | undefined {
  if (id !== FIRST) return others.get(id);
  const stored = readStored<Partial<SavedDraft>>(KEY);
  return stored && ({ at: 0, ...stored, id } as SavedDraft);
}

export function saveDraft(draft: Draft): void {
  if (draft.id === FIRST) writeStored(KEY, { ...draft, at: Date.now() });
  else others.put(draft);
}

export function deleteDraft(id: string): void {
  if (id === FIRST) writeStored(KEY, undefined);
  else others.remove(id);
}

/** Newest first. */
export function savedDrafts(): SavedDraft[] {
  return [readDraft(FIRST) ?? [], others.all()]
    .flat()
    .filter(({ ruleSet }) => Array.isArray(ruleSet?.rules))
    .sort((a, b) => b.at - a.at);
}

function fits(scene: Scene | undefined, tiles: readonly string[]): boolean {
  return (
    Array.isArray(scene?.cells) &&
    Array.isArray(scene.changed) &&
    scene.cells.length > 0 &&
    scene.cells.length === scene.width * scene.height &&
    scene.cells.every((tile) => tile === 0 || tiles[tile - 1] !== undefined) &&
    scene.changed.every((point) => point?.x < scene.width && point.y < scene.height)
  );
}

/** Null if there is none, or its rules are damaged. */
export function loadDraft(id: string): Draft | null {
  const stored = readDraft(id);
  if (!stored || !isEditable(stored.ruleSet)) return null;
  const { name, ruleSet, scene, selected, formerKinds, text } = stored;
  return {
    id,
    name,
    ruleSet,
    scene: fits(scene, ruleSet.tiles) ? scene : emptyScene(),
    selected: Number(selected) || 0,
    formerKinds: isEditable({ ...ruleSet, rules: formerKinds }) ? formerKinds : undefined,
    text,
  };
}

const OPEN_IN_TAB = "knockon:studio-open";

// sessionStorage throws where storage is switched off. The tab then opens the newest draft after a reload.
export function rememberOpen(id: string): void {
  try {
    sessionStorage.setItem(OPEN_IN_TAB, id);
  } catch {}
}

function openInTab(): string[] {
  try {
    return [sessionStorage.getItem(OPEN_IN_TAB) ?? []].flat();
  } catch {
    return [];
  }
}

/** The draft that this tab had open, or else the newest, or else the rules of Blocks. */
export function draftToOpen(): Draft {
  for (const id of [...openInTab(), ...savedDrafts().map((saved) => saved.id)]) {
    const draft = loadDraft(id);
    if (draft) return draft;
  }
  return { ...draftOf(blocksRules(), "Blocks"), id: FIRST };
}
