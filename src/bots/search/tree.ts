import type { Action, Random, Seat, Simulation } from "knockon";
import { copy } from "../../core/json.ts";
import type { Turn } from "../bot.ts";
import { hashAction } from "./hash.ts";
import { chanceUsed, Judge } from "./judge.ts";
import type { Meter } from "./meter.ts";
import { decisive, favourite, Node, select } from "./node.ts";
import { QuickRandom } from "./quick-random.ts";
import { keepsTurn, type Ranked, rank, type Tools } from "./rank.ts";
import { survey } from "./survey.ts";

export const TUNE = { c: 0.7, gc: 0.3, cut: 8, wide: 2, lazy: 0.25 };
/** A playout that has not ended by then counts as it stands. */
const MAX_PLAYOUT = 1000;
const MAX_DEPTH = 200;
/** About 150 MB. A full tree stops growing, and its statistics go on improving. */
const MAX_NODES = 1_000_000;
/** Without `evaluate`, this many actions are tried before any is tried again. */
const NARROW = 32;

/** One decision's search tree. Each iteration plays one sampled match from the root. */
export class Tree implements Tools {
  readonly judge: Judge;
  readonly meter: Meter;
  readonly random: Random;
  private readonly turn: Turn;
  /** Whether `evaluate` ranks the actions and ends the playouts. */
  private readonly guided: boolean;
  private readonly exploration: number;
  private readonly root = new Node(0, null);
  private readonly choices: Node[];
  private readonly path: Node[] = [];
  private readonly rewards: number[] = [];
  private nodes = 0;

  constructor(turn: Turn, meter: Meter) {
    const world = turn.sample();
    this.turn = turn;
    this.meter = meter;
    this.random = new QuickRandom(turn.random);
    this.judge = new Judge(turn.game, world.match);
    this.guided = survey(turn, this);
    this.exploration = this.guided ? TUNE.gc : TUNE.c;
    this.choices = this.open(this.root, world, turn.seat, turn.legal.slice());
  }

  get best(): Action {
    return favourite(this.choices).action as Action;
  }

  get solved(): boolean {
    return this.root.proof !== null;
  }

  iterate(): void {
    const { path } = this;
    const world = this.turn.sample();
    path.length = 0;
    const leaf = this.descend(world);
    const rewards = leaf.proof?.rewards ?? this.playOut(world);
    if (rewards === null) return;
    this.root.visits++;
    for (const node of path) {
      node.visits++;
      node.total += rewards[node.seat];
    }
    if (leaf.proof !== null) this.prove();
  }

  /** Walks down the tree, playing each action on `world`, and returns the node where it stopped. */
  private descend(world: Simulation): Node {
    const { match } = world;
    const { path, root, turn } = this;
    let node = root;
    let certain = turn.game.view === undefined;
    let grown = false;
    let blind: Node[] | null = null;
    while (path.length < MAX_DEPTH) {
      const { active, turn: turnBefore, phase } = match;
      if (active.length > 1 && blind === null) {
        certain = false;
        node.blind ??= Array.from({ length: match.seats }, (_, seat) => new Node(seat, null));
        blind = node.blind.slice();
      }
      const seat = node === root || (blind !== null && active.includes(turn.seat)) ? turn.seat : active[0];
      const aside = seat === turn.seat ? null : blind;
      let child: Node | null;
      if (certain || node === root) {
        grown ||= node.children === null;
        child = this.stepCertain(node, world, seat);
      } else child = this.stepUncertain(aside === null ? node : aside[seat], world, seat);
      if (child === null) break;
      path.push(child);
      if (aside === null) node = child;
      else aside[seat] = child;
      certain &&= chanceUsed(match) === 0;
      if (certain && match.outcome !== null) child.proof ??= { rewards: this.judge.rewards(match, []), plies: 0 };
      if (match.outcome !== null || child.proof !== null || this.meter.action()) break;
      if (match.turn !== turnBefore || match.phase !== phase) blind = null;
      // A ranked action has been judged once already, so what ends the walk is having ranked some.
      if (this.guided && certain ? grown && !keepsTurn(match, seat, turnBefore) : child.visits === 0 && !blind) break;
    }
    return node;
  }

  private stepCertain(node: Node, world: Simulation, seat: Seat): Node | null {
    if (node.children === null && this.nodes > MAX_NODES) return null;
    const children = node.children ?? this.open(node, world, seat, world.legalActions(seat).map(keep));
    const width = (this.guided ? 1 : NARROW) + TUNE.wide * Math.sqrt(node.visits);
    const child = select(node, children, width, this.exploration);
    world.apply(child.action as Action, seat);
    return child;
  }

  private open(node: Node, world: Simulation, seat: Seat, actions: Action[]): Node[] {
    this.nodes += actions.length;
    node.children = this.guided
      ? rank(this, world, seat, actions, true).map((ranked) => judged(seat, ranked))
      : node === this.root
        ? rank(this, world, seat, actions, false)
            .sort((a, b) => Number(b.reward === 1) - Number(a.reward === 1))
            .map(({ action }) => new Node(seat, action))
        : this.random.shuffle(actions).map((action) => new Node(seat, action));
    return node.children;
  }

  /** UCB1 over the actions that this sample allows, each counted by how often it could have been taken. */
  private stepUncertain(node: Node, world: Simulation, seat: Seat): Node | null {
    // Listing thousands of actions is worth it only at a node that is visited often.
    if (node.width > NARROW && node.visits < node.width * TUNE.lazy) return null;
    const actions = world.legalActions(seat);
    if (actions.length === 0) return null;
    node.width = actions.length;
    node.tried ??= new Map();
    const mayGrow = this.nodes <= MAX_NODES && node.tried.size < NARROW + TUNE.wide * Math.sqrt(node.visits);
    let best: Node | null = null;
    let chosen = -1;
    let most = -Infinity;
    let fresh = -1;
    let untried = 0;
    for (let i = 0; i < actions.length; i++) {
      const child = node.tried.get(hashAction(actions[i], seat));
      if (child === undefined || child.visits === 0) {
        if (this.random.int(++untried) === 0) fresh = i;
        continue;
      }
      const score =
        child.total / child.visits + this.exploration * Math.sqrt(Math.log(++child.available) / child.visits);
      if (score > most) [best, chosen, most] = [child, i, score];
    }
    if (fresh !== -1 && mayGrow) {
      [best, chosen] = [new Node(seat, null), fresh];
      node.tried.set(hashAction(actions[fresh], seat), best);
      this.nodes += 4;
    }
    if (best !== null) world.apply(actions[chosen], seat);
    return best;
  }

  /** Plays on at random, and judges where that ends. null if the budget ran out first. */
  private playOut(world: Simulation): readonly number[] | null {
    const { match } = world;
    const { meter, random } = this;
    for (
      let left = this.guided ? (this.turn.game.view ? TUNE.cut : 0) : MAX_PLAYOUT;
      left > 0 && match.outcome === null;
      left--
    ) {
      world.apply(world.randomAction(random));
      if (meter.action()) return null;
    }
    return this.judge.rewards(match, this.rewards);
  }

  /** Carries a proof up the path for as long as it settles the position above. */
  private prove(): void {
    for (let i = this.path.length - 2; i >= -1; i--) {
      const node = i < 0 ? this.root : this.path[i];
      const proof = node.children && decisive(node.children)?.proof;
      if (!proof) return;
      node.proof = { rewards: proof.rewards, plies: proof.plies + 1 };
    }
  }
}

/** An input may be a part of a state that is about to change. */
function keep(action: Action): Action {
  return typeof action.input === "object" ? copy(action) : action;
}

function judged(seat: Seat, { action, reward }: Ranked): Node {
  const node = new Node(seat, action);
  if (reward !== null) [node.visits, node.total] = [1, reward];
  return node;
}
