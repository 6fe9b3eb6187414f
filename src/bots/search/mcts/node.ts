// The nodes of the search tree, and the choice of the move to play from their statistics.
import type { Seat, Simulation } from "knockon";
import type { Draft, Move } from "../../moves/draft.ts";
import { LOST, WON } from "../evaluator.ts";

/** How a position ends under best play. */
export interface Proof {
  readonly rewards: readonly number[];
  readonly plies: number;
  /** Whether it ends with scores, so that another win could be a better one. */
  readonly scored: boolean;
}

/** A move in the tree, and what has been learnt of the positions that it leads to. */
export class SearchNode {
  /** Who made the move. `total` sums that seat's rewards. */
  readonly seat: Seat;
  /** Kept only where the position before it is always the same one. A form's last decision becomes the whole action. */
  move: Move | null;
  visits = 0;
  total = 0;
  /** A guide's, or else 0. */
  prior = 0;
  /** Proven lost, refused by the rules, or a proven win at the root: it is not selected while there is another. */
  skipped = false;
  proof: Proof | null = null;
  /** Where the position is certain: its moves, in the order in which to try them. */
  children: SearchNode[] | null = null;
  /** And those that have no node yet, which most never get. */
  untried: Move[] | null = null;
  /** Where the position is certain and often visited: the position itself, which spares playing the actions up to it. */
  position: { readonly seat: Seat; readonly world: Simulation } | null = null;
  /** For a decision of a form: its draft, which outlasts `move`. */
  draft: Draft | null = null;
  /** Where chance or secrets come next: each seat's next decision, by a hash of what it sees of the actions between. */
  next: Map<number, InformationSet> | null = null;

  constructor(seat: Seat, move: Move | null) {
    this.seat = seat;
    this.move = move;
  }
}

/** A move whose position varies from sample to sample. */
export class SampledNode extends SearchNode {
  /** How often it was legal, and its place among the moves this time. */
  available = 1;
  place = 0;
  /** For a draft: the form's next decision. */
  rest: InformationSet | null = null;
}

/** A decision of one seat, in all the samples that look alike to it. */
export class InformationSet {
  visits = 0;
  /** For a seat that learns apart: how often an iteration could have begun to train it here. */
  arrivals = 0;
  /** How many moves were legal when they were last listed. */
  width = 0;
  /** The moves tried so far, by their hash. */
  readonly tried = new Map<number, SampledNode>();
  /** By a hash of the seat's view: how often that was met or, once that is often, a set for that view alone. */
  views: Map<number, InformationSet | number> | null = null;
  /** Whether one of those views has a set. */
  isSplit = false;
  /** How many visits met a view that had been met before. */
  repeats = 0;
}

export const meanOf = ({ total, visits }: SearchNode): number => (visits === 0 ? 0 : total / visits);

export const isWon = ({ proof, seat }: SearchNode): boolean => proof !== null && proof.rewards[seat] > WON;

/** The best child that has a proof. Among equals, one that is lost takes the longest way and any other the shortest. */
export function bestProven({ children }: SearchNode): SearchNode | null {
  let best: SearchNode | null = null;
  for (const child of children ?? []) {
    const { proof, seat, skipped } = child;
    if (proof === null) continue;
    const other = best?.proof ?? null;
    const sooner = other === null ? 0 : other.plies - proof.plies;
    if (
      other === null ||
      (proof.rewards[seat] - other.rewards[seat] || (skipped && proof.rewards[seat] < LOST ? -sooner : sooner)) > 0
    )
      best = child;
  }
  return best;
}

/** The child to play: the most visited that is not proven lost, unless a proven one is at least as good. */
export function bestChild(node: SearchNode): SearchNode | null {
  let best: SearchNode | null = null;
  let most = -Infinity;
  for (const child of node.children ?? []) {
    const score = child.skipped ? -1 : child.visits + (child.total + child.prior) / (child.visits + 1);
    if (score > most) [best, most] = [child, score];
  }
  const proven = bestProven(node);
  if (best === null || proven?.proof == null) return best;
  const isSure = isWon(proven) && proven.proof.rewards[proven.seat] >= meanOf(best);
  return best.proof !== null || isSure ? proven : best;
}

/** Cuts the links from a node to its children, and theirs. */
export function unlink(node: SearchNode): void {
  const { children } = node;
  node.children = node.untried = node.position = null;
  while (children !== null && children.length > 0) unlink(children.pop() as SearchNode);
}
