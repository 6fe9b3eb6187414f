import { type ReactNode, useState } from "react";
import { Button, Dialog, IconButton } from "../ui/index.ts";
import { count } from "../words.ts";
import { type Draft, nameOf, newId } from "./draft.ts";
import { withFreeName } from "./open.ts";
import { deleteDraft, draftToOpen, loadDraft, type SavedDraft, saveDraft, savedDrafts } from "./saved-drafts.ts";
import { useStore } from "./store.ts";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** The saved drafts. One that is deleted keeps its row until the dialog closes, so that it can be restored. */
export function DraftsDialog({ draft, onClose }: { draft: Draft; onClose(): void }): ReactNode {
  const store = useStore();
  const [rows] = useState<SavedDraft[]>(() => {
    const saved = savedDrafts();
    return saved.some(({ id }) => id === draft.id) ? saved : [{ ...draft, at: 0 }, ...saved];
  });
  const [deleted, setDeleted] = useState<readonly string[]>([]);

  function open(row: Draft, isCopy: boolean): void {
    const loaded = row.id === draft.id ? draft : loadDraft(row.id);
    if (loaded) store.open(isCopy ? withFreeName({ ...loaded, id: newId() }) : loaded);
    else store.tell({ text: `"${nameOf(row)}" cannot be opened: it is damaged, or another tab has deleted it.` });
    onClose();
  }

  function remove({ id }: Draft): void {
    deleteDraft(id);
    setDeleted([...deleted, id]);
  }

  function restore(row: Draft): void {
    saveDraft(row);
    setDeleted(deleted.filter((id) => id !== row.id));
  }

  function close(): void {
    if (deleted.includes(draft.id)) store.open(draftToOpen());
    onClose();
  }

  return (
    <Dialog title="Drafts" onClose={close}>
      <ul className="plain-list stack studio-drafts">
        {rows.map((row) => {
          const [name, isDeleted] = [nameOf(row), deleted.includes(row.id)];
          return (
            <li key={row.id} className="studio-choices">
              <button
                type="button"
                disabled={isDeleted}
                aria-current={row.id === draft.id}
                onClick={() => open(row, false)}
              >
                <b>{name}</b>{" "}
                <span className="muted small">
                  {isDeleted
                    ? "Deleted"
                    : [count(row.ruleSet.rules.length, "rule"), row.at > 0 ? WHEN.format(row.at) : []]
                        .flat()
                        .join(" · ")}
                </span>
              </button>
              {isDeleted ? (
                <Button className="compact" aria-label={`Restore ${name}`} onClick={() => restore(row)}>
                  Restore
                </Button>
              ) : (
                <span className="studio-stepper">
                  <Button className="compact quiet" aria-label={`Copy ${name}`} onClick={() => open(row, true)}>
                    Copy
                  </Button>
                  <IconButton icon="trash" label={`Delete ${name}`} onClick={() => remove(row)} />
                </span>
              )}
            </li>
          );
        })}
        <li className="muted studio-hint">Drafts are kept in this browser. Export one to keep it elsewhere.</li>
      </ul>
    </Dialog>
  );
}
