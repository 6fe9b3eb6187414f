import type { Action, Seat } from "knockon";
import { LOST, WON } from "../evaluator.ts";

/** How a position ends under best play. */
export interface Proof {
  readonly rewards: readonly number[];
  readonly plies: number;
}

/** An action in the tree, and what has been learnt of the positions that it leads to. */
export class SearchNode {
  /** Who took the action. `total` sums that seat's rewards. */
  readonly seat: Seat;
  /** Kept only where the position before it is always the same one. */
  readonly action: Action | null;
  visits = 0;
  total = 0;
  /** Where the legal actions vary from visit to visit: how often this was one of them. */
  available = 1;
  /** And its place among them, this time. */
  place = 0;
  proof: Proof | null = null;
  /** Where the position is certain: its actions, in the order in which to try them. */
  children: SearchNode[] | null = null;
  /** And those that have no node yet, which most never get. */
  untried: Action[] | null = null;
  /** Where chance or secrets make it one of many: the actions tried so far, by their hash. */
  tried: Map<number, SearchNode> | null = null;
  /** How many actions were legal when they were last listed. */
  width = 0;
  /** Where a simultaneous turn begins: a tree for each other seat, which cannot see what the rest choose. */
  hiddenTrees: SearchNode[] | null = null;

  constructor(seat: Seat, action: Action | null) {
    this.seat = seat;
    this.action = action;
  }
}

export function isLost({ proof, seat }: SearchNode): boolean {
  return proof !== null && proof.rewards[seat] < LOST;
}

/** The child that settles a position: a proven win for the seat to act, or the best when all are proven. */
export function decisive({ children, untried }: SearchNode): SearchNode | null {
  let best: SearchNode | null = null;
  let most = -Infinity;
  let open = untried !== null;
  for (const child of children ?? []) {
    if (child.proof === null) {
      open = true;
      continue;
    }
    const reward = child.proof.rewards[child.seat];
    // The winner hurries and the loser delays.
    const score = reward > WON ? 1 + 1 / (child.proof.plies + 1) : reward + child.proof.plies * 1e-9;
    if (score > most) {
      best = child;
      most = score;
    }
  }
  return !open || most > 1 ? best : null;
}

/** The child to play: a decisive one, else the most visited that is not proven lost. */
export function bestChild(root: SearchNode): SearchNode {
  const children = root.children as SearchNode[];
  let best = children[0];
  let most = -Infinity;
  for (const child of children) {
    const score = isLost(child) ? -1 : child.visits + child.total / (child.visits + 1);
    if (score > most) {
      best = child;
      most = score;
    }
  }
  return decisive(root) ?? best;
}
