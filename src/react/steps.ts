// Hooks for the step player: the step on the screen, its animations, the controls and the log.
import type { Game } from "knockon";
import { useMemo, useRef } from "react";
import type { StepOf } from "../client/client.ts";
import type { Player, PlayerState, StepAnimation } from "../client/player/types.ts";
import { useLayoutEffect } from "./layout-effect.ts";
import { useScreen } from "./provider.tsx";

/** `step` is the one whose `stateAfter` is on the screen; `coming` is the next, while its lead-in runs. */
export function useStep<G extends Game = Game>(): Pick<PlayerState<G>, "step" | "coming" | "position" | "caughtUp"> {
  const { step, coming, position, caughtUp } = useScreen<G>().shown;
  return { step, coming, position, caughtUp };
}

/** Runs before each step, while the view before it is on the screen. The player waits for its promise. */
export function useLeadIn<G extends Game = Game>(animation: StepAnimation<G>): void {
  useAnimation("leadIn", animation);
}

/** Runs after each step's view has been drawn. The player waits for its promise. */
export function useFollow<G extends Game = Game>(animation: StepAnimation<G>): void {
  useAnimation("follow", animation);
}

function useAnimation<G extends Game>(moment: "leadIn" | "follow", animation: StepAnimation<G>): void {
  const { player } = useScreen<G>();
  const latest = useRef(animation);
  useLayoutEffect(() => {
    latest.current = animation;
  });
  useLayoutEffect(() => player.on(moment, (cue) => latest.current(cue)), [player, moment]);
}

export type PlayerControls<G extends Game = Game> = Omit<PlayerState<G>, "view" | "step" | "coming" | "situation"> &
  Pick<Player<G>, "set" | "next" | "back" | "skip" | "seek">;

/** The player's settings and controls. `history` runs ahead of the screen: it is for sliders and inspectors. */
export function usePlayer<G extends Game = Game>(): PlayerControls<G> {
  const { player, shown } = useScreen<G>();
  const { set, next, back, skip, seek } = player;
  return { ...shown, set, next, back, skip, seek };
}

export interface LogEntry<G extends Game = Game> {
  readonly version: number;
  /** A tree: each step's `cause` is an index into this list. */
  readonly steps: readonly StepOf<G>[];
  /** Why the action was taken for the seat, if it was: "timeout" from the clock, "deadline", or a bot's reason. */
  readonly fallback?: string;
}

/** The steps that have been shown, by action, oldest first. */
export function useLog<G extends Game = Game>(): readonly LogEntry<G>[] {
  const { history, position } = useScreen<G>().shown;
  return useMemo(() => {
    if (!position) return [];
    const at = position.version - history[0].version;
    // Without its situation, which is ahead of the screen.
    const { situation: _, ...entry } = history[at];
    const current = { ...entry, steps: entry.steps.slice(0, position.index + 1) };
    return [...history.slice(0, at), current];
  }, [history, position]);
}
