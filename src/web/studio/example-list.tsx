import { type Example, type Matcher, makeGrid, PATTERN_LIMITS } from "knockon/patterns";
import type { ReactNode } from "react";
import { Button, IconButton } from "../ui/index.ts";
import { type Draft, type PanelProps, type Scene, sceneOf } from "./draft.ts";
import { LiveInput } from "./fields.tsx";
import { messageWithoutName } from "./rule-editor.tsx";
import { problemsAt } from "./rule-list.tsx";
import { gridOf, runTest } from "./test-run.ts";
import { freeName } from "./tile-edits.ts";

interface ExampleListProps extends PanelProps {
  matcher: Matcher | null;
  isChecking: boolean;
  onShow(scene: Scene): void;
}

function exampleOf({ ruleSet, scene }: Draft, matcher: Matcher | null): Example {
  const { waves, frames, stopped } = runTest(matcher, { ...scene, isExample: true });
  return {
    name: freeName("Example ", ruleSet.examples?.map(({ name }) => name) ?? []),
    grid: makeGrid(ruleSet, gridOf(scene, frames[0])),
    changed: scene.changed.length === scene.cells.length ? undefined : scene.changed.map(({ x, y }) => [x, y]),
    fires: waves.flatMap(({ fired }) => fired.map(({ id }) => id)),
    after: makeGrid(ruleSet, gridOf(scene, frames[waves.length])),
    stopped: stopped === "cycle" || stopped === "depth" ? stopped : undefined,
  };
}

export function ExampleList({ draft, edit, matcher, isChecking, problems, onShow }: ExampleListProps): ReactNode {
  const { ruleSet, scene } = draft;
  const { examples = [] } = ruleSet;
  const set = (next: readonly Example[]): void =>
    edit((now) => ({ ...now, ruleSet: { ...now.ruleSet, examples: next.length > 0 ? next : undefined } }));
  // Examples are run only once every rule is well formed.
  const areRun =
    !isChecking &&
    !problems.some(({ severity, path }) => severity === "error" && path[0] !== "examples" && path[0] !== "opening");

  function rename(place: number, name: string): string | undefined {
    return name === "" ? "An example needs a name." : void set(examples.with(place, { ...examples[place], name }));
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
        onClick={() => set([...examples, exampleOf(draft, matcher)])}
      >
        Save this chain as an example
      </Button>
      <p className="muted studio-hint">
        Examples are kept in the rule file, and run again after every edit, with no refill.
      </p>
    </>
  );
}
