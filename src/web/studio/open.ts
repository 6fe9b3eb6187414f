// The ways in for a rule set. Each makes a new draft, so that none replaces work.
import { makeRules, PATTERN_LIMITS, type RuleSet } from "knockon/patterns";
import { type Draft, draftOf, nameOf, refills } from "./draft.ts";
import { readLink } from "./link.ts";
import { dealt } from "./play.ts";
import { type ReadFile, readFile } from "./rule-file.ts";
import { loadDraft, savedDrafts } from "./saved-drafts.ts";
import type { DraftStore } from "./store.ts";
import { compileUsable } from "./test-run.ts";
import { withLooks } from "./tile-colors.ts";

/** A draft that can be played at once: a rule set that refills and has no opening gets a dealt grid. */
export function playableDraft(ruleSet: RuleSet, name?: string): Draft {
  const draft = draftOf(ruleSet, name);
  const matcher = refills(ruleSet) && !ruleSet.opening ? compileUsable(draft.ruleSet).matcher : null;
  return matcher ? { ...draft, scene: dealt(matcher, draft.scene) } : draft;
}

/** The draft under a name that no saved draft has. */
export function withFreeName(draft: Draft): Draft {
  const taken = savedDrafts().map(nameOf);
  const stem = nameOf(draft).slice(0, 190);
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
  return draft.ruleSet.title ? { ...draft, ruleSet: { ...draft.ruleSet, title: name } } : { ...draft, name };
}

function openOrRefuse(store: DraftStore, { ruleSet, error }: ReadFile, name: string): void {
  const open = ruleSet && (() => store.open(playableDraft(ruleSet, name)));
  if (error === null) open?.();
  else {
    const text = `${error} Nothing was imported, and your draft is as it was.`;
    store.tell(open ? { text, action: { label: "Open it anyway", run: open } } : { text });
  }
}

export async function importFile(store: DraftStore, file: File): Promise<void> {
  const bytes = await file
    .slice(0, PATTERN_LIMITS.fileBytes + 1)
    .arrayBuffer()
    .catch(() => null);
  const { ruleSet, error } = bytes
    ? readFile(new Uint8Array(bytes))
    : { ruleSet: null, error: "it could not be read." };
  openOrRefuse(store, { ruleSet, error: error && `${file.name}: ${error}` }, file.name.replace(/\.\w+$/, ""));
}

/** Opens the rules in the page's address, if it has any. A link that was opened before leads to the same draft. */
export async function openLink(store: DraftStore): Promise<void> {
  const { hash } = location;
  const read = await readLink(hash);
  if (read === null || location.hash !== hash) return;
  // Otherwise a reload would leave the user's edits for the link's rules.
  history.replaceState(history.state, "", location.pathname + location.search);
  const text = read.ruleSet && read.error === null && makeRules(withLooks(read.ruleSet));
  const saved = text && savedDrafts().find(({ ruleSet }) => makeRules(ruleSet) === text);
  const known = saved && loadDraft(saved.id);
  if (known) store.open(known);
  else openOrRefuse(store, read, "From a link");
}
