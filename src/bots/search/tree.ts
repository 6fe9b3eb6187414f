import type { Action, Random, Seat, Simulation } from "knockon";
import { copy } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import { chanceUsed, Judge, WON } from "./judge.ts";
import type { Meter } from "./meter.ts";
import { decisive, favourite, Node } from "./node.ts";
import { bestReply, briefly, notAtAll, type Playout, toTheEnd } from "./playout.ts";
import { QuickRandom } from "./quick-random.ts";
import { keepsTurn, MAX_RANKED, type Ranked, rank, rankTurn, shortlist, type Tools } from "./rank.ts";
import { NARROW, select, selectAmong, widening } from "./select.ts";
import { survey } from "./survey.ts";

/** UCB1's constant, for rewards from 0 to 1. Those from `evaluate` vary less than wins and losses do. */
const EXPLORATION = { playouts: 1, guided: 0.3 };
const MAX_DEPTH = 200;
/** About 150 MB. A full tree stops growing, and its statistics go on improving. */
const MAX_NODES = 1_000_000;
/** With more actions than this at the root, no position after chance is seen twice, so none gets a node. */
const VAST = 500;

/** One decision's search tree. Each iteration plays one sampled match from the root. */
export class Tree implements Tools {
  readonly judge: Judge;
  readonly meter: Meter;
  readonly random: Random;
  private readonly turn: Turn;
  /** Whether `evaluate` ranks the actions and ends the playouts. */
  private readonly guided: boolean;
  private readonly vast: boolean;
  private readonly exploration: number;
  private readonly playout: Playout;
  private readonly root = new Node(0, null);
  /** The nodes of this iteration are the first `depth`. Emptying the array would free its storage. */
  private readonly path: Node[] = [];
  private depth = 0;
  private readonly rewards: number[] = [];
  private nodes = 0;
  /** Whether the path so far always leads to the same position. */
  private certain = true;

  constructor(turn: Turn, meter: Meter) {
    const { seat } = turn;
    this.turn = turn;
    this.meter = meter;
    this.random = new QuickRandom(turn.random);
    this.judge = new Judge(turn.game, turn.sample().match);
    this.guided = survey(turn, this);
    this.vast = turn.legal.length > VAST;
    this.exploration = this.guided ? EXPLORATION.guided : EXPLORATION.playouts;
    this.playout = this.guided ? cutOff(turn) : toTheEnd;
    this.root.children = this.guided ? rankTurn(this, turn).map((ranked) => judged(seat, ranked)) : this.winsFirst();
  }

  get best(): Action {
    return favourite(this.root).action as Action;
  }

  get solved(): boolean {
    return this.root.proof !== null;
  }

  iterate(): void {
    const { path } = this;
    const world = this.turn.sample();
    this.depth = 0;
    const leaf = this.descend(world);
    // Ranking has looked past a certain position already.
    const settled = leaf.proof !== null || (this.guided && this.certain);
    if (!settled && !this.playout(this, world)) return;
    const rewards = leaf.proof?.rewards ?? this.judge.rewards(world.match, this.rewards);
    this.root.visits++;
    for (let i = 0; i < this.depth; i++) {
      const node = path[i];
      node.visits++;
      node.total += rewards[node.seat];
    }
    if (leaf.proof !== null) this.prove();
  }

  /** The root's children for a search by playouts, which might not get round to an action that wins at once. */
  private winsFirst(): Node[] {
    const { turn, random, judge, meter } = this;
    const actions = random.shuffle(shortlist(turn.legal, MAX_RANKED, random));
    const world = turn.sample();
    for (let place = 0; place < actions.length && !meter.position(); place++) {
      const next = world.clone();
      next.apply(actions[place], turn.seat);
      if (next.match.outcome === null || judge.reward(next.match, turn.seat) <= WON) continue;
      [actions[0], actions[place]] = [actions[place], actions[0]];
      break;
    }
    return actions.map((action) => new Node(turn.seat, action));
  }

  /** Walks down the tree, playing each action on `world`, and returns the node where it stopped. */
  private descend(world: Simulation): Node {
    const { match } = world;
    const { path, root, turn } = this;
    let node = root;
    let certain = turn.game.view === undefined;
    let grown = false;
    // In a simultaneous turn the bot acts first, and each other seat walks a tree that does not know how.
    let blind: Node[] | null = null;
    while (this.depth < MAX_DEPTH) {
      const { active, turn: turnBefore, phase } = match;
      if (active.length > 1 && blind === null) {
        certain = false;
        node.blind ??= Array.from({ length: match.seats }, (_, seat) => new Node(seat, null));
        blind = node.blind.slice();
      }
      const seat = node === root || (blind !== null && active.includes(turn.seat)) ? turn.seat : active[0];
      const aside = seat === turn.seat ? null : blind;
      let child: Node | null;
      if (certain || this.depth === 0) {
        grown ||= node.children === null;
        child = this.stepCertain(node, world, seat);
      } else child = this.stepUncertain(aside === null ? node : aside[seat], world, seat);
      if (child === null) break;
      path[this.depth++] = child;
      if (aside === null) node = child;
      else aside[seat] = child;
      certain &&= chanceUsed(match) === 0;
      if (certain && match.outcome !== null) child.proof ??= { rewards: this.judge.rewards(match, []), plies: 0 };
      if (match.outcome !== null || child.proof !== null || this.meter.action()) break;
      if (match.turn !== turnBefore || match.phase !== phase) blind = null;
      // A ranked action has been judged once already, so what ends the walk is having ranked some.
      if (this.guided && certain ? grown && !keepsTurn(match, seat, turnBefore) : child.visits === 0 && !blind) break;
    }
    this.certain = certain;
    return node;
  }

  private stepCertain(node: Node, world: Simulation, seat: Seat): Node | null {
    if (node.children === null) {
      if (this.nodes > MAX_NODES || this.turn.legal.length > MAX_RANKED) return null;
      const actions = world.legalActions(seat);
      this.nodes += actions.length;
      if (this.guided) node.children = rank(this, world, seat, actions).map((ranked) => judged(seat, ranked));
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

  private stepUncertain(node: Node, world: Simulation, seat: Seat): Node | null {
    // A long list of actions is worth making only at a node that is visited often.
    if (this.vast || (node.width > NARROW && node.visits < node.width / 4)) return null;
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
  if (legal.length > VAST) return legal.length > MAX_RANKED ? notAtAll : bestReply;
  return game.view ? briefly : notAtAll;
}

/** An input may be a part of a state that is about to change. */
function keep(action: Action): Action {
  return typeof action.input === "object" ? copy(action) : action;
}

function judged(seat: Seat, { action, reward }: Ranked): Node {
  const node = new Node(seat, keep(action));
  if (reward !== null) [node.visits, node.total] = [1, reward];
  return node;
}
