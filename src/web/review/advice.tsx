// A hint or a better action in the board's own words.
import type { Step } from "knockon";
import type { ReactNode } from "react";
import { useBoard } from "../match/board-context.tsx";
import { PreviewSteps } from "../match/preview.tsx";
import type { Advice } from "./messages.ts";

/** Gives the line that the log would have for an action, taken on the view `before`. */
export function useAdviceWording(): (advice: Advice, before: unknown) => string {
  const { describeStep, seatName } = useBoard();
  return ({ seat, action, preview }, before) => {
    if (!action) return `${seatName(seat)} waits`;
    // A preview has no step where even the action's own events are chance or a secret.
    const bare: Step = { type: "action", label: action.type, depth: 0, cause: null, events: [], stateAfter: before };
    return describeStep(preview?.steps[0] ?? { ...bare, seat, action }, before);
  };
}

/** The action, and under it what it would set off. */
export function AdviceSteps({ advice, before }: { advice: Advice; before: unknown }): ReactNode {
  const wording = useAdviceWording();
  const { preview } = advice;
  return (
    <>
      {!preview?.steps.length && (
        <span className="step" data-type="action">
          {wording(advice, before)}
        </span>
      )}
      {preview && <PreviewSteps preview={preview} before={before} />}
    </>
  );
}
