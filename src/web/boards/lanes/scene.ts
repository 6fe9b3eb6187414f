import type { Seat } from "knockon";
import type { Picker } from "./picker.ts";
import type { SeenStep, View } from "./types.ts";

/** What every part of the board is drawn from. */
export interface Scene {
  readonly view: View;
  /** The seat at the bottom: the viewer's own, if it has one. */
  readonly near: Seat;
  readonly picker: Picker;
  /** The view that the aimed action would lead to, as far as that can be known. */
  readonly previewed: View | null;
  /** The piece whose step is playing, or whose question is open. */
  readonly acting: unknown;
  /** The drones that have used an ability or a ward in this round. */
  readonly used: ReadonlySet<unknown>;
  /** The drone whose attack on the ship awaits an answer. */
  readonly attacker: string | null;
}

export function usedThisRound(log: readonly { readonly steps: readonly SeenStep[] }[]): Set<unknown> {
  const steps = log.flatMap((entry) => entry.steps);
  const start = steps.findLastIndex(({ trigger }) => trigger === "new-round");
  const warders = ({ events }: SeenStep): string[] =>
    events.flatMap((event) => (event.type === "prevented" ? event.source : []));
  return new Set(steps.slice(start + 1).flatMap((step) => [step.reactor, ...warders(step)]));
}

export const LANE_NAMES = ["left", "middle", "right"];
