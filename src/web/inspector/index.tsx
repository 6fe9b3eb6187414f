import { Controls } from "knockon/board";
import { useMatch } from "knockon/react";
import { type ReactNode, useState } from "react";
import { Boundary } from "../shell/boundary.tsx";
import { Segmented } from "../ui/index.ts";
import { JsonTree } from "./json-tree.tsx";
import { LegalActions } from "./legal-actions.tsx";
import { StepDetails } from "./step-details.tsx";
import { WhyNot } from "./why-not.tsx";

const PARTS = { Step: StepDetails, View, Actions, "Why not": WhyNot };
type PartName = keyof typeof PARTS;

/** A form may have millions of inputs, so a game that has forms, or may have, is walked one decision at a time. */
function Actions(): ReactNode {
  const { game } = useMatch();
  const hasForms = Object.values(game?.actions ?? {}).some((action) => "input" in action && action.input);
  return hasForms || !game ? <Controls /> : <LegalActions />;
}

function View(): ReactNode {
  const { view, seat, turn, phase, current, active, eliminated, choice, outcome } = useMatch();
  return (
    <>
      <h2 className="eyebrow">As {seat === null ? "a spectator" : `seat ${seat}`} sees it</h2>
      <JsonTree value={view} />
      <h2 className="eyebrow">Flow</h2>
      <JsonTree value={{ turn, phase, current, active, eliminated, choice, outcome }} />
    </>
  );
}

export default function Inspector(): ReactNode {
  const { version } = useMatch();
  const [name, setName] = useState<PartName>("Step");
  const Part = PARTS[name];
  const names = Object.keys(PARTS) as PartName[];
  return (
    <div className="inspector scroller stack">
      <Segmented label="Inspect" value={name} options={names.map((name) => [name, name])} onChange={setName} />
      <Boundary
        key={name === "Why not" ? version : name}
        fallback={(error) => <p className="notice bad">{error.message}</p>}
      >
        <Part />
      </Boundary>
    </div>
  );
}
