// Chooses which child of a node to visit: the one with the highest mean + c·√(ln N / n), where n counts its visits and
// N its parent's. A node with many actions takes in more of them as N grows (progressive widening; Coulom, 2007).

import type { Action, Random, Seat } from "knockon";
import { hashAction } from "../hash.ts";
import { isLost, SearchNode } from "./node.ts";

/** Where nothing ranks them, this many actions are tried before any is tried again. */
export const NARROW = 32;

/** How many more of a node's actions its visits have opened up. */
export function widening(node: SearchNode): number {
  return 2 * Math.sqrt(node.visits);
}

/** UCB1 among the first `width` actions that are not proven lost. One never tried comes first. */
export function select(node: SearchNode, seat: Seat, width: number, exploration: number, random: Random): SearchNode {
  const children = node.children as SearchNode[];
  if (node.untried !== null && children.length < width) return expand(node, seat, random);
  const bonus = exploration * Math.sqrt(Math.log(node.visits + 1));
  let best = children[0];
  let most = -Infinity;
  let room = width;
  for (let i = 0; i < children.length && room > 0; i++) {
    const child = children[i];
    if (isLost(child)) continue;
    if (child.visits === 0) return child;
    room--;
    const score = child.total / child.visits + bonus / Math.sqrt(child.visits);
    if (score > most) {
      best = child;
      most = score;
    }
  }
  return node.untried !== null && room > 0 ? expand(node, seat, random) : best;
}

/** Gives one of the untried actions a node. */
function expand(node: SearchNode, seat: Seat, random: Random): SearchNode {
  const untried = node.untried as Action[];
  const place = random.int(untried.length);
  const child = new SearchNode(seat, untried[place]);
  untried[place] = untried[untried.length - 1];
  untried.pop();
  if (untried.length === 0) node.untried = null;
  node.children?.push(child);
  return child;
}

/**
 * UCB1 over the actions that this sample allows, each counted by how often it could have been taken.
 * The child's `place` says which action it is.
 */
export function selectAmong(
  node: SearchNode,
  actions: Action[],
  seat: Seat,
  exploration: number,
  mayGrow: boolean,
  random: Random,
): SearchNode | null {
  node.tried ??= new Map();
  let best: SearchNode | null = null;
  let most = -Infinity;
  let fresh = -1;
  let untried = 0;
  for (let place = 0; place < actions.length; place++) {
    const child = node.tried.get(hashAction(actions[place], seat));
    if (child === undefined || child.visits === 0) {
      if (random.int(++untried) === 0) fresh = place;
      continue;
    }
    const score = child.total / child.visits + exploration * Math.sqrt(Math.log(++child.available) / child.visits);
    if (score <= most) continue;
    best = child;
    best.place = place;
    most = score;
  }
  if (fresh === -1 || !mayGrow || actions.length - untried >= NARROW + widening(node)) return best;
  const child = new SearchNode(seat, null);
  child.place = fresh;
  node.tried.set(hashAction(actions[fresh], seat), child);
  return child;
}
