// Splits each legal action into the things that a person clicks, in order.
import type { Action } from "./types.ts";

/** The names of the things that can be picked. A drone's is its id, and the enemy ship's is "ship". */
export const cardPick = (card: string): string => `card ${card}`;
export const lanePick = (lane: number): string => `lane ${lane}`;

/** What a person picks, in order, to take an action. */
export function picksOf({ type, input }: Action): string[] {
  switch (type) {
    case "deploy":
      return [cardPick(input.card), lanePick(input.lane)];
    case "play": {
      const aim = [input.target ?? [], input.lane === undefined ? [] : lanePick(input.lane)].flat();
      return [cardPick(input.card), ...(aim.length > 0 ? aim : ["play"])];
    }
    case "move":
      return [input.drone, lanePick(input.lane)];
    case "attack":
      return [input.drone, input.target];
    case "intercept":
      return [input ?? "no"];
    case "@may":
      return [input ? "yes" : "no"];
    case "pass":
      return ["pass"];
  }
}

/** What may be picked after `picked`, each with the action that it completes, if it does. */
export function optionsAfter(legal: readonly Action[], picked: readonly string[]): Map<string, Action | null> {
  const options = new Map<string, Action | null>();
  for (const action of legal) {
    const picks = picksOf(action);
    if (picked.every((pick, place) => picks[place] === pick))
      options.set(picks[picked.length], picks.length === picked.length + 1 ? action : null);
  }
  return options;
}
