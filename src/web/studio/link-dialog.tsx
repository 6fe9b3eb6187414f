import type { RuleSet } from "knockon/patterns";
import { type ReactNode, useEffect, useState } from "react";
import { CopyField } from "../ui/copy-field.tsx";
import { Dialog } from "../ui/index.ts";
import { makeLink } from "./link.ts";

export function LinkDialog({ ruleSet, onClose }: { ruleSet: RuleSet; onClose(): void }): ReactNode {
  const [made, setMade] = useState<Awaited<ReturnType<typeof makeLink>> | null>(null);
  useEffect(() => void makeLink(ruleSet).then(setMade), [ruleSet]);
  return (
    <Dialog title="Share these rules" onClose={onClose}>
      <div className="stack">
        {made && "link" in made && <CopyField label="Link to these rules" text={made.link} />}
        {made && "error" in made && (
          <p className="notice bad" role="alert">
            {made.error}
          </p>
        )}
        <p className="muted studio-hint">
          The link holds the rules as they are now, with the opening grid and the examples. Whoever opens it gets a
          draft of their own.
        </p>
      </div>
    </Dialog>
  );
}
