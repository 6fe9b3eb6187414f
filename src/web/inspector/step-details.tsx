import { usePlayer, useStep } from "knockon/react";
import type { ReactNode } from "react";
import { stepBefore } from "../match/positions.ts";
import { brief, count } from "../words.ts";
import { diff, pathText } from "./diff.ts";
import { JsonTree } from "./json-tree.tsx";

const MOST_CHANGES = 200;

/** The step on the screen: what it was, what it emitted and the difference that it made. */
export function StepDetails(): ReactNode {
  const { step, position } = useStep();
  const { history } = usePlayer();
  if (!step || !position) return null;
  const { stateAfter, events, ...fields } = step;
  const changes = diff(stepBefore(history, position)?.stateAfter ?? {}, stateAfter);
  return (
    <>
      <h2 className="eyebrow">Difference</h2>
      {changes.length === 0 && <p className="muted">Nothing in this view changed.</p>}
      <ul className="changes json plain-list">
        {changes.slice(0, MOST_CHANGES).map(({ path, before, after }) => (
          <li key={pathText(path)}>
            <b>{pathText(path)}</b> {before !== undefined && <del>{brief(before)}</del>}{" "}
            {before !== undefined && after !== undefined && "→ "}
            {after !== undefined && <ins>{brief(after)}</ins>}
          </li>
        ))}
        {changes.length > MOST_CHANGES && <li>and {count(changes.length - MOST_CHANGES, "more change")}</li>}
      </ul>
      <h2 className="eyebrow">Events</h2>
      {events.length === 0 && <p className="muted">None that this view shows.</p>}
      <ul className="json plain-list">
        {[...events.entries()].map(([key, { type, ...rest }]) => (
          <li key={key}>
            <b>{type}</b> {Object.keys(rest).length > 0 && brief(rest, 240)}
          </li>
        ))}
      </ul>
      <h2 className="eyebrow">
        Step {position.index + 1} of {position.version ? `action ${position.version}` : "the setup"}
      </h2>
      <JsonTree value={fields} />
    </>
  );
}
