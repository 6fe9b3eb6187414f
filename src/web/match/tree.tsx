import type { Step } from "knockon";
import type { ReactNode } from "react";
import { type StepOrigin, useBoard } from "./board-context.tsx";
import { useSetHighlighted } from "./highlight.tsx";

interface StepTreeProps {
  steps: readonly Step[];
  /** The view before the first step. */
  before: unknown;
  /** The index of the step on the screen. */
  current?: number | undefined;
  origin?: StepOrigin;
  /** For a step whose cause is in an earlier action: the line of that cause. */
  earlierCause?(index: number): string | undefined;
  onPick?(index: number): void;
}

/** One action's steps, each under the one that set it off. */
export function StepTree({ steps, before, current, origin, earlierCause, onPick }: StepTreeProps): ReactNode {
  const { describeStep, piecesOf } = useBoard();
  const point = useSetHighlighted();
  const children = new Map<number | null, number[]>();
  for (const [index, { cause }] of steps.entries()) {
    if (!children.get(cause)?.push(index)) children.set(cause, [index]);
  }

  function line(index: number): ReactNode {
    const step = steps[index];
    const text = describeStep(step, index === 0 ? before : steps[index - 1].stateAfter, origin);
    const common = { className: "step", "data-type": step.type };
    if (!onPick) return <span {...common}>{text}</span>;
    const enter = (): void => point(piecesOf(step));
    const leave = (): void => point([]);
    return (
      <button
        type="button"
        {...common}
        aria-current={index === current ? "step" : undefined}
        onClick={() => onPick(index)}
        onPointerEnter={enter}
        onFocus={enter}
        onPointerLeave={leave}
        onBlur={leave}
      >
        {text}
      </button>
    );
  }

  function note(index: number): ReactNode {
    const cause = earlierCause?.(index);
    return cause && <small className="step-cause">Set off by: {cause}</small>;
  }

  const branch = (cause: number | null): ReactNode =>
    children.has(cause) && (
      <ol className="tree plain-list">
        {children.get(cause)?.map((index) => (
          <li key={index}>
            {line(index)}
            {note(index)}
            {branch(index)}
          </li>
        ))}
      </ol>
    );
  return branch(null);
}
