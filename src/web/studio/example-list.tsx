import { type Example, makeGrid, PATTERN_LIMITS } from "knockon/patterns";
import type { ReactNode } from "react";
import { Button, IconButton } from "../ui/index.ts";
import { type Draft, type PanelProps, type Scene, sceneOf } from "./draft.ts";
import { LiveInput } from "./fields.tsx";
import { messageWithoutName } from "./rule-editor.tsx";
import { problemsAt } from "./rule-list.tsx";
import { gridOf, type TestRun } from "./test-run.ts";
import { freeName } from "./tile-edits.ts";

interface ExampleListProps extends PanelProps {
  run: TestRun;
  onShow(scene: Scene): void;
}

function exampleOf({ ruleSet, scene }: Draft, { waves, frames, stopped }: TestRun): Example {
  return {
    name: freeName("Example ", ruleSet.examples?.map(({ name }) => name) ?? []),
    grid: makeGrid(ruleSet, gridOf(scene, frames[0])),
    changed: scene.changed.length === scene.cells.length ? undefined : scene.changed.map(({ x, y }) => [x, y]),
    fires: waves.flatMap(({ fired }) => fired.map(({ id }) => id)),
    after: makeGrid(ruleSet, gridOf(scene, frames[waves.length])),
    stopped: stopped === "cycle" || stopped === "depth" ? stopped : undefined,
  };
}

export function ExampleList({ draft, edit, run, problems, onShow }: ExampleListProps): ReactNode {
  const { ruleSet, scene } = draft;
  const { examples = [] } = ruleSet;
  const set = (next: readonly Example[], gesture?: string): void =>
    edit((now) => ({ ...now, ruleSet: { ...now.ruleSet, examples: next.length > 0 ? next : undefined } }), gesture);
  // Examples are run only once every rule is well formed.
  const areRun = !problems.some(({ severity, path }) => severity === "error" && path[0] !== "examples");

  function rename(place: number, name: string): boolean {
    if (name !== "") set(examples.with(place, { ...examples[place], name }), `example ${place}`);
    return name !== "";
  }

  return (
    <>
      <ul className="plain-list studio-examples">
        {examples.map((example, place) => {
          const [problem] = problemsAt(problems, "examples", place);
          const shown = sceneOf(ruleSet, example);
          return (
            <li key={place}>
              <span className={`badge ${problem ? "bad" : areRun ? "good" : ""}`}>
                {problem ? "Fails" : areRun ? "Passes" : "Waits"}
              </span>
              <LiveInput
                aria-label={`Name of example ${place + 1}`}
                maxLength={200}
                value={example.name}
                accept={(name) => rename(place, name)}
              />
              <IconButton
                icon="play"
                label={`Show ${example.name}`}
                disabled={!shown}
                onClick={() => shown && onShow(shown)}
              />
              <IconButton
                icon="close"
                label={`Remove ${example.name}`}
                onClick={() => set(examples.toSpliced(place, 1))}
              />
              {problem && <p className="notice bad">{messageWithoutName(problem)}</p>}
            </li>
          );
        })}
      </ul>
      <Button
        icon="plus"
        disabled={scene.changed.length === 0 || examples.length >= PATTERN_LIMITS.examples}
        onClick={() => set([...examples, exampleOf(draft, run)])}
      >
        Save this chain as an example
      </Button>
      <p className="muted studio-hint">Examples are kept in the rule file, and run again after every edit.</p>
    </>
  );
}
