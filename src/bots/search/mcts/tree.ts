// Monte Carlo tree search. Each iteration samples a match that agrees with the bot's view, walks down the tree, plays
// on from the leaf, and adds each seat's reward to the nodes at which that seat acted.
//
// - It selects by UCB1: mean + c·√(ln N / n) (Kocsis and Szepesvári, 2006).
// - Proven results are carried up the tree (Winands, Björnsson and Saito, 2008).
// - Secrets and chance are sampled anew for each iteration (Cowling, Powley and Whitehouse, 2012).

import type { Action, Random, Seat, Simulation } from "knockon";
import { chanceUsed, copy } from "../../../core/internal.ts";
import type { Turn } from "../../bot.ts";
import type { SearchBudget } from "../budget.ts";
import { Evaluator, WON } from "../evaluator.ts";
import { keepsTurn, MAX_RANKED, type Ranked, rank, rankTurn, type SearchContext, shortlist } from "../rank.ts";
import { calibrate } from "./calibrate.ts";
import { bestChild, decisive, SearchNode } from "./node.ts";
import { bestReply, fullPlayout, noPlayout, type Playout, shortPlayout } from "./playout.ts";
import { QuickRandom } from "./quick-random.ts";
import { NARROW, select, selectAmong, widening } from "./select.ts";

/** UCB1's constant, for rewards from 0 to 1. Those from `evaluate` vary less than wins and losses do. */
const EXPLORATION = { playouts: 1, guided: 0.3 };
const MAX_DEPTH = 200;
/** About 150 MB. A full tree stops growing, and its statistics go on improving. */
const MAX_NODES = 1_000_000;
/** With more actions than this at the root, no position after chance is seen twice, so none gets a node. */
const WIDE = 500;

/** One decision's search tree. Each iteration plays one sampled match from the root. */
export class SearchTree implements SearchContext {
  readonly evaluator: Evaluator;
  readonly budget: SearchBudget;
  readonly random: Random;
  private readonly turn: Turn;
  /** Whether `evaluate` ranks the actions and ends the playouts. */
  private readonly guided: boolean;
  private readonly wide: boolean;
  private readonly exploration: number;
  private readonly playout: Playout;
  private readonly root = new SearchNode(0, null);
  /** The nodes of this iteration are the first `depth`. Emptying the array would free its storage. */
  private readonly path: SearchNode[] = [];
  private depth = 0;
  private readonly rewards: number[] = [];
  private nodes = 0;
  /** Whether the path so far always leads to the same position. */
  private certain = true;

  constructor(turn: Turn, budget: SearchBudget) {
    const { seat } = turn;
    this.turn = turn;
    this.budget = budget;
    this.random = new QuickRandom(turn.random);
    this.evaluator = new Evaluator(turn.game, turn.sample().match);
    this.guided = calibrate(turn, this);
    this.wide = turn.legal.length > WIDE;
    this.exploration = this.guided ? EXPLORATION.guided : EXPLORATION.playouts;
    this.playout = this.guided ? cutOff(turn) : fullPlayout;
    this.root.children = this.guided
      ? rankTurn(this, turn).map((ranked) => rankedNode(seat, ranked))
      : this.winsFirst();
  }

  get best(): Action {
    return bestChild(this.root).action as Action;
  }

  get solved(): boolean {
    return this.root.proof !== null;
  }

  iterate(): void {
    const { path } = this;
    const world = this.turn.sample();
    this.depth = 0;
    const leaf = this.descend(world);
    // Where the position is certain, ranking has evaluated it already.
    const settled = leaf.proof !== null || (this.guided && this.certain);
    if (!settled && !this.playout(this, world)) return;
    const rewards = leaf.proof?.rewards ?? this.evaluator.rewards(world.match, this.rewards);
    this.root.visits++;
    for (let i = 0; i < this.depth; i++) {
      const node = path[i];
      node.visits++;
      node.total += rewards[node.seat];
    }
    if (leaf.proof !== null) this.prove();
  }

  /** The root's children for a search by playouts, which might not get round to an action that wins at once. */
  private winsFirst(): SearchNode[] {
    const { turn, random, evaluator, budget } = this;
    const actions = random.shuffle(shortlist(turn.legal, MAX_RANKED, random));
    const world = turn.sample();
    for (let place = 0; place < actions.length && !budget.position(); place++) {
      const next = world.clone();
      next.apply(actions[place], turn.seat);
      if (next.match.outcome === null || evaluator.reward(next.match, turn.seat) <= WON) continue;
      [actions[0], actions[place]] = [actions[place], actions[0]];
      break;
    }
    return actions.map((action) => new SearchNode(turn.seat, action));
  }

  /** Walks down the tree, playing each action on `world`, and returns the node where it stopped. */
  private descend(world: Simulation): SearchNode {
    const { match } = world;
    const { path, root, turn } = this;
    let node = root;
    let certain = turn.game.view === undefined;
    let grown = false;
    // In a simultaneous turn the bot acts first, and each other seat walks a tree that does not know how.
    let hiddenTrees: SearchNode[] | null = null;
    while (this.depth < MAX_DEPTH) {
      const { active, turn: turnBefore, phase } = match;
      if (active.length > 1 && hiddenTrees === null) {
        certain = false;
        node.hiddenTrees ??= Array.from({ length: match.seats }, (_, seat) => new SearchNode(seat, null));
        hiddenTrees = node.hiddenTrees.slice();
      }
      const seat = node === root || (hiddenTrees !== null && active.includes(turn.seat)) ? turn.seat : active[0];
      const others = seat === turn.seat ? null : hiddenTrees;
      let child: SearchNode | null;
      if (certain || this.depth === 0) {
        grown ||= node.children === null;
        child = this.stepCertain(node, world, seat);
      } else child = this.stepUncertain(others === null ? node : others[seat], world, seat);
      if (child === null) break;
      path[this.depth++] = child;
      if (others === null) node = child;
      else others[seat] = child;
      certain &&= chanceUsed(match) === 0;
      if (certain && match.outcome !== null) child.proof ??= { rewards: this.evaluator.rewards(match, []), plies: 0 };
      if (match.outcome !== null || child.proof !== null || this.budget.action()) break;
      if (match.turn !== turnBefore || match.phase !== phase) hiddenTrees = null;
      // A ranked action has been judged once already, so what ends the walk is having ranked some.
      if (this.guided && certain ? grown && !keepsTurn(match, seat, turnBefore) : child.visits === 0 && !hiddenTrees)
        break;
    }
    this.certain = certain;
    return node;
  }

  private stepCertain(node: SearchNode, world: Simulation, seat: Seat): SearchNode | null {
    if (node.children === null) {
      if (this.nodes > MAX_NODES || this.turn.legal.length > MAX_RANKED) return null;
      const actions = world.legalActions(seat);
      this.nodes += actions.length;
      if (this.guided) node.children = rank(this, world, seat, actions).map((ranked) => rankedNode(seat, ranked));
      else {
        for (let i = 0; i < actions.length; i++) actions[i] = keep(actions[i]);
        node.children = [];
        node.untried = actions;
      }
    }
    const width = (this.guided ? 1 : NARROW) + widening(node);
    const child = select(node, seat, width, this.exploration, this.random);
    world.apply(child.action as Action, seat);
    return child;
  }

  private stepUncertain(node: SearchNode, world: Simulation, seat: Seat): SearchNode | null {
    // A long list of actions is worth making only at a node that is visited often.
    if (this.wide || (node.width > NARROW && node.visits < node.width / 4)) return null;
    const actions = world.legalActions(seat);
    node.width = actions.length;
    const child = selectAmong(node, actions, seat, this.exploration, this.nodes <= MAX_NODES, this.random);
    if (child === null) return null;
    // With its share of a map, such a node takes the room of several.
    if (child.visits === 0) this.nodes += 4;
    world.apply(actions[child.place], seat);
    return child;
  }

  /** Carries a proof up the path for as long as it settles the position above. */
  private prove(): void {
    for (let i = this.depth - 2; i >= -1; i--) {
      const node = i < 0 ? this.root : this.path[i];
      const proof = decisive(node)?.proof;
      if (!proof) return;
      node.proof = { rewards: proof.rewards, plies: proof.plies + 1 };
    }
  }
}

/** What comes between a leaf that chance or secrets led to, and `evaluate`. */
function cutOff({ game, legal }: Turn): Playout {
  if (legal.length > WIDE) return legal.length > MAX_RANKED ? noPlayout : bestReply;
  return game.view ? shortPlayout : noPlayout;
}

/** An input may be a part of a state that is about to change. */
function keep(action: Action): Action {
  return typeof action.input === "object" ? copy(action) : action;
}

function rankedNode(seat: Seat, { action, reward }: Ranked): SearchNode {
  const node = new SearchNode(seat, keep(action));
  if (reward !== null) [node.visits, node.total] = [1, reward];
  return node;
}
