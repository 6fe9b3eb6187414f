// Chooses which child of a node to visit. With n its visits and N its parent's, that is the highest of:
//
// - mean + c·√(ln N / n), without priors (UCB1). A node with many moves takes in more of them as N grows (progressive
//   widening; Coulom, 2007).
// - mean + c·prior·√N / (1 + n), with priors (PUCT; Rosin, 2011).

import type { Random, Seat } from "knockon";
import { isDraft, type Move } from "../../moves/draft.ts";
import { hashAction } from "../hash.ts";
import { type InformationSet, meanOf, SampledNode, SearchNode } from "./node.ts";
import { bonusFor, upperBound } from "./ucb.ts";

/** Where nothing ranks them, this many moves are tried before any is tried again. */
export const NARROW = 32;
const MIN_SHARE = 0.3;

/** How many more of a node's moves its visits have opened up. */
function widening(visits: number): number {
  return 2 * Math.sqrt(visits);
}

/** UCB1 among the first moves that are not proven lost: `least`, and more as it widens. One never tried comes first. */
export function select(node: SearchNode, seat: Seat, least: number, exploration: number, random: Random): SearchNode {
  const children = node.children as SearchNode[];
  const width = children.length < least ? least : least + Math.ceil(widening(node.visits));
  if (node.untried !== null && children.length < width) return expand(node, seat, random);
  const bonus = bonusFor(exploration, node.visits + 1);
  let best = children[0];
  let most = -Infinity;
  let room = width;
  for (let i = 0; i < children.length && room > 0; i++) {
    const child = children[i];
    if (child.skipped) continue;
    if (child.visits === 0) return child;
    room--;
    const score = upperBound(child.total, child.visits, bonus);
    if (score > most) {
      best = child;
      most = score;
    }
  }
  return node.untried !== null && room > 0 ? expand(node, seat, random) : best;
}

/**
 * A child that has had less than its part of `MIN_SHARE` of the visits. After chance, a seat must learn what to do for
 * each result, so a good move looks bad for longer than UCB1 would keep trying it.
 */
export function neglected({ children, visits }: SearchNode): SearchNode | undefined {
  if (children === null || children.length > NARROW) return undefined;
  return children.find((child) => !child.skipped && child.visits < Math.floor((MIN_SHARE * visits) / children.length));
}

/** Gives one of the untried moves a node. */
function expand(node: SearchNode, seat: Seat, random: Random): SearchNode {
  const untried = node.untried as Move[];
  const place = random.int(untried.length);
  const child = new SearchNode(seat, untried[place]);
  untried[place] = untried[untried.length - 1];
  untried.pop();
  if (untried.length === 0) node.untried = null;
  // Most nodes never get a second child, and a first `push` would make room for many.
  if (node.children?.length) node.children.push(child);
  else node.children = [child];
  return child;
}

/** PUCT. A child that was never visited is taken to be as good as its siblings have been. */
export function selectByPrior<Node extends SearchNode>(children: readonly Node[], exploration: number): Node {
  let [visits, total] = [0, 0];
  for (const child of children) [visits, total] = [visits + child.visits, total + child.total];
  const bonus = exploration * Math.sqrt(visits + 1);
  let best = children[0];
  let most = -Infinity;
  for (const child of children) {
    const mean = child.visits > 0 ? meanOf(child) : total / (visits || 1);
    const score = mean + (bonus * child.prior) / (1 + child.visits);
    if (score > most && !child.skipped) [best, most] = [child, score];
  }
  return best;
}

const hashMove = (move: Move, seat: Seat): number => (isDraft(move) ? move.key : hashAction(move, seat));

/** The node of one of a sample's moves, made if need be. Its `place` says which move it is. */
export function nodeFor(set: InformationSet, moves: readonly Move[], place: number, seat: Seat): SampledNode {
  const hash = hashMove(moves[place], seat);
  const child = set.tried.get(hash) ?? new SampledNode(seat, null);
  set.tried.set(hash, child);
  child.place = place;
  return child;
}

/** UCB1 over the moves that this sample allows, with N for each the number of times that it could have been taken. */
export function selectAmong(
  set: InformationSet,
  moves: readonly Move[],
  seat: Seat,
  exploration: number,
  mayGrow: boolean,
  random: Random,
): SampledNode | null {
  let best: SampledNode | null = null;
  let most = -Infinity;
  let fresh = -1;
  let untried = 0;
  for (let place = 0; place < moves.length; place++) {
    const child = set.tried.get(hashMove(moves[place], seat));
    if (child?.skipped) continue;
    if (child === undefined || child.visits === 0) {
      if (random.int(++untried) === 0) fresh = place;
      continue;
    }
    const score = upperBound(child.total, child.visits, bonusFor(exploration, ++child.available));
    if (score <= most) continue;
    best = child;
    best.place = place;
    most = score;
  }
  if (fresh === -1 || !mayGrow || (best !== null && moves.length - untried >= NARROW + widening(set.visits)))
    return best;
  return nodeFor(set, moves, fresh, seat);
}

/** One of the moves that this sample allows, each as likely as it has been visited. It changes no statistics. */
export function imitate(set: InformationSet, moves: readonly Move[], seat: Seat, random: Random): SampledNode | null {
  let chosen: SampledNode | null = null;
  let visits = 0;
  for (let place = 0; place < moves.length; place++) {
    const child = set.tried.get(hashMove(moves[place], seat));
    if (child === undefined || child.visits === 0) continue;
    visits += child.visits;
    if (random.int(visits) >= child.visits) continue;
    chosen = child;
    chosen.place = place;
  }
  return chosen;
}
