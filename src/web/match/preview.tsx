import type { Preview, Step } from "knockon";
import { useMatch, usePreviewed } from "knockon/react";
import type { ReactNode } from "react";
import { StepTree } from "./tree.tsx";

const STOPS = {
  chance: "Then chance decides.",
  secret: "Then it depends on what you cannot see.",
  choice: "Then someone has a choice to make.",
};

export function PreviewSteps({ preview, before }: { preview: Preview; before: unknown }): ReactNode {
  return (
    <>
      <StepTree steps={preview.steps as readonly Step[]} before={before} />
      {preview.stopped && <p className="muted">{STOPS[preview.stopped]}</p>}
    </>
  );
}

/** What the action that the board is pointing at would set off. */
export function PreviewPanel(): ReactNode {
  const { view } = useMatch();
  const preview = usePreviewed();
  if (!preview) return null;
  return (
    <section className="preview" aria-label="Preview">
      <h2 className="eyebrow">What this would set off</h2>
      <PreviewSteps preview={preview} before={view} />
    </section>
  );
}
