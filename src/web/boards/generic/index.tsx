import { useMatch, usePlayer } from "knockon/react";
import type { ReactNode } from "react";
import { LegalActions } from "../../inspector/legal-actions.tsx";
import { stepBefore } from "../../match/positions.ts";
import { humanize } from "../../words.ts";
import { Value } from "./value.tsx";
import "./board.css";

/** The board of any game that has none of its own. */
export default function Board(): ReactNode {
  const { view, turn, phase, choice } = useMatch();
  const { history, position } = usePlayer();
  const before = (position && stepBefore(history, position)?.stateAfter) ?? view;
  return (
    <div className="generic">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="generic-view panel padded stack" aria-label="View" tabIndex={0}>
        <h2 className="eyebrow">
          Turn {turn}
          {phase && ` · ${humanize(phase)}`}
        </h2>
        <Value value={view} before={before} />
      </section>
      <section className="generic-actions panel padded stack" aria-label="Legal actions">
        <h2 className="eyebrow">{choice ? `Choice: ${humanize(choice.type)}` : "Legal actions"}</h2>
        {choice && choice.about !== null && choice.about !== undefined && (
          <Value value={choice.about} before={choice.about} />
        )}
        <LegalActions />
      </section>
    </div>
  );
}
