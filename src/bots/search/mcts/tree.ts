// Monte Carlo tree search (Kocsis and Szepesvári, 2006). Each iteration samples a match that agrees with the bot's view,
// walks down the tree, plays on from the leaf, and adds each seat's reward to the nodes at which that seat moved.
//
// This file walks the part of the tree in which the position is the same in every sample, and carries proven results up
// it (Winands, Björnsson and Saito, 2008). sampled-walk.ts walks the rest, and select.ts has the formulas.

import type { Action, Seat, Simulation } from "knockon";
import { chanceUsed, copy, isObject, renewChance } from "../../../core/internal.ts";
import type { Turn } from "../../bot.ts";
import { type Draft, draftOf, extend, isDraft, type Move } from "../../moves/draft.ts";
import { DECLINE, movesIn, type Options, play, randomOption } from "../../moves/options.ts";
import { FormSampler, someGreed } from "../../moves/sampler.ts";
import type { SearchContext } from "../context.ts";
import { LOST, WON } from "../evaluator.ts";
import {
  candidates,
  countOf,
  keepsTurn,
  MAX_RANKED,
  type Ranked,
  rank,
  rankTurn,
  shortlist,
  wholeActionsIn,
} from "../rank.ts";
import { quickSamples } from "../samples.ts";
import { calibrate } from "./calibrate.ts";
import type { Guide } from "./guide.ts";
import { bestChild, bestProven, isWon, meanOf, type Proof, SearchNode, unlink } from "./node.ts";
import { MAX_DEPTH, Path } from "./path.ts";
import { bestReply, fullPlayout, noPlayout, type Playout, shortPlayout } from "./playout.ts";
import { SampledWalk } from "./sampled-walk.ts";
import { NARROW, neglected, select, selectByPrior } from "./select.ts";

/** With more actions than this at the root, no position after chance is seen twice, so none gets a node. */
const WIDE = 500;
/**
 * A form's next decision is trusted to the tree once each of its moves has had about this many visits. An item needs
 * more, since the sampler has seen it in every subset.
 */
const TRUSTED_VISITS = { item: 200, other: 8 };
/** A node keeps its position once it has had this many visits. The limit is for the sake of games with large states. */
const KEEPING = { visits: 32, most: 500 };
/** A tree of this size is taken apart in about a millisecond. */
const SMALL_TREE = 50_000;

/** One decision's search tree. */
export class SearchTree {
  private readonly context: SearchContext;
  private readonly turn: Turn;
  private readonly options: Options;
  private readonly guide: Guide | null;
  /** Whether `evaluate` ranks the actions and ends the playouts. */
  private readonly guided: boolean;
  /** How many actions the root has, as far as that was counted. */
  private readonly width: number;
  private readonly playout: Playout;
  private readonly sample: () => Simulation;
  private readonly root = new SearchNode(0, null);
  private readonly path: Path;
  private readonly sampled: SampledWalk;
  /** Fills in the forms that the tree leaves unfinished. It learns from those at the root. */
  private readonly sampler: FormSampler;
  /** The best of the root's actions that the sampler filled in, of those that end the match for certain. */
  private incumbent: { readonly action: Action; readonly reward: number } | null = null;
  private readonly rewards: number[] = [];
  /** How many more nodes may keep their position. The search is as strong with none, but slower. */
  mayKeep: number;
  /** How many worlds have been made from those positions. */
  private copies = 0;
  /** Whether a search by playouts has had to decide after chance or secrets. */
  private hasSampled = false;
  /** Of this iteration: whether the path always leads to the same position, its last such node, and its last action. */
  private certain = true;
  private leaf: SearchNode = this.root;
  private action: Action = DECLINE;

  constructor(context: SearchContext, turn: Turn, options: Options, guide: Guide | null) {
    const { game, evaluator, random } = context;
    this.context = context;
    this.turn = turn;
    this.options = options;
    this.guide = guide;
    // A guide takes far longer than the work that these would spare.
    this.sample = guide ? () => turn.sample() : quickSamples(turn);
    this.mayKeep = guide ? 0 : KEEPING.most;
    this.width = game.evaluate ? countOf(turn, options) : options.listed.length;
    this.guided = calibrate(context, turn, this.width, guide);
    this.playout = this.guided ? cutOff(turn, this.width) : fullPlayout;
    this.path = new Path(evaluator, turn.situation.seats, this.guided);
    this.sampled = new SampledWalk(context, turn, this.path, guide);
    this.sampler = new FormSampler(game, random);
    if (this.guided) {
      const ranking = rankTurn(context, turn, candidates(context, turn, options).actions);
      this.root.children = ranking.map((ranked) => rankedNode(turn.seat, ranked));
    } else this.root.children = this.nodesFor(turn.sample(), turn.seat, this.winsFirst());
  }

  get solved(): boolean {
    return this.root.proof !== null || this.root.children?.length === 0;
  }

  /** Each seat's reward under best play, once the search has proven it. */
  get proven(): readonly number[] | null {
    return this.root.proof?.rewards ?? null;
  }

  best(): Action {
    const { turn, incumbent, context } = this;
    const first = bestChild(this.root);
    let node = first;
    while (node?.children && isDraft(node.move as Move)) {
      const enough = TRUSTED_VISITS[node.children[0]?.draft?.isItem ? "item" : "other"];
      if (node.proof === null && (node.untried !== null || node.visits < enough * node.children.length)) break;
      node = bestChild(node);
    }
    if (incumbent && incumbent.reward > (node?.proof?.rewards[turn.seat] ?? (node ? meanOf(node) : 0)))
      return incumbent.action;
    if (node?.move && !isDraft(node.move)) return node.move;
    const { match } = turn.sample();
    const action = node && this.sampler.complete(match, turn.seat, node.move as Draft, 1);
    return action ?? (randomOption(context.game, () => match, turn.seat, this.options, context.random) as Action);
  }

  /** Gives each seat's reward in this iteration, or null if it says nothing of the root. The next call reuses the list. */
  iterate(): readonly number[] | null {
    const { path } = this;
    const { budget } = this.context;
    const began = budget.actions;
    path.depth = 0;
    const world = this.descend();
    const { proof } = this.leaf;
    const rewards = world && (proof?.rewards ?? this.leafRewards(world));
    let own: number | null = null;
    if (world && rewards) {
      const ended = proof !== null || world.match.outcome !== null;
      const backed = path.backUp(rewards, ended ? budget.actions - began + (proof?.plies ?? 0) : null);
      // An iteration in which another seat learnt says nothing of the bot's own move.
      if (path.depth > 0 && path.nodes[0].seat === this.turn.seat) own = backed[this.turn.seat];
      if (own !== null) this.root.visits++;
      if (proof !== null) this.prove();
    }
    this.sampler.learn(own);
    return own === null ? null : rewards;
  }

  /**
   * Ends the search. The garbage collector takes a tree's older nodes to be alive until its next full run, and so would
   * copy all the newer ones that hang from them. For a short search that is a tenth of its time.
   */
  discard(): void {
    if (this.path.size <= SMALL_TREE) unlink(this.root);
  }

  /** Each seat's reward at a leaf, or null if the budget ran out first. */
  private leafRewards(world: Simulation): readonly number[] | null {
    const { context, guide } = this;
    if (guide) return guide.value(context, world);
    // Where the position is certain, ranking has evaluated it already.
    const isReady = (this.guided && this.certain) || this.playout(context, world);
    return isReady ? context.evaluator.rewards(world.match, this.rewards) : null;
  }

  /** Of a match that has ended, on the same scale as the leaves. */
  private finalRewards(world: Simulation): readonly number[] {
    return this.guide?.value(this.context, world) ?? this.context.evaluator.rewards(world.match, []);
  }

  /** The root's moves for a search by playouts, which might not get round to an action that wins at once. */
  private winsFirst(): Move[] {
    const { turn, options } = this;
    const { random, evaluator, budget } = this.context;
    const actions = random.shuffle(shortlist(options.listed, MAX_RANKED, random));
    const world = turn.sample();
    let most = WON;
    for (let place = 0; place < actions.length && most < 1 && !budget.position(); place++) {
      const next = world.clone();
      play(next, actions[place], turn.seat);
      const reward = next.match.outcome === null ? 0 : evaluator.reward(next.match, turn.seat);
      if (reward > most) [most, actions[0], actions[place]] = [reward, actions[place], actions[0]];
    }
    return [...actions.slice(0, 1), ...options.forms.map(draftOf), ...actions.slice(1)];
  }

  private nodesFor(world: Simulation, seat: Seat, moves: Move[]): SearchNode[] {
    const priors = this.guide?.priors(this.context, world, seat, moves);
    return moves.map((move, place) => Object.assign(new SearchNode(seat, keep(move)), { prior: priors?.[place] ?? 0 }));
  }

  /** Walks down the tree, playing each action. Returns the world to evaluate, or null if the rules refused a form. */
  private descend(): Simulation | null {
    const { path, root, turn, sampled } = this;
    const { budget, evaluator, game, traits } = this.context;
    let node = root;
    let chosen = this.choose(root, turn.seat, true);
    // Choosing needs no world, so the walk makes one only at the last position that is kept.
    while (chosen !== null && chosen.position !== null && chosen.proof === null) {
      node = chosen;
      budget.action();
      chosen = this.choose(node, chosen.position.seat, true);
    }
    const base = node;
    const world = this.worldAt(base);
    const { match } = world;
    let grown = false;
    this.leaf = base;
    this.certain = game.view === undefined && match.active.length === 1 && (base !== root || !turn.decline);
    if (!this.certain) {
      sampled.start(root);
      sampled.updateRound(match);
    }
    while (chosen !== null) {
      const turnBefore = match.turn;
      const { seat } = chosen;
      const child = traits.forms ? this.step(node, chosen, world) : this.take(chosen, chosen.move as Action, world);
      if (child === null) return null;
      const spent = budget.action();
      // A form that the sampler finished leads to another position each time.
      if (child.draft !== null && isDraft(child.move as Move)) {
        const isFinal = node === root && this.certain && match.outcome !== null && chanceUsed(match) === 0;
        const reward = isFinal ? evaluator.reward(match, seat) : -1;
        if (reward > (this.incumbent?.reward ?? -1)) this.incumbent = { action: copy(this.action), reward };
        this.certain = false;
        return world;
      }
      this.leaf = child;
      if (this.certain && match.outcome !== null && chanceUsed(match) === 0 && child.proof === null)
        this.settle(child, { rewards: this.finalRewards(world), plies: 0, scored: !!match.outcome.scores });
      if (match.outcome !== null || child.proof !== null || spent) return world;

      const wasCertain: boolean = this.certain;
      if (wasCertain && (traits.anytime || chanceUsed(match) > 0 || match.active.length > 1)) {
        sampled.start(node);
        this.certain = chanceUsed(match) === 0 && match.active.length === 1 && sampled.interrupter(match) === undefined;
      }
      if (!this.certain) {
        this.hasSampled = !this.guided;
        sampled.observe(seat, this.action, child);
        return this.width > WIDE || (child.visits === 0 && !sampled.midRound) ? world : sampled.walk(world);
      }
      if (node === base && child.visits >= KEEPING.visits && this.mayKeep > 0 && child.children && !child.draft) {
        child.position = { seat: match.active[0], world: world.clone() };
        this.mayKeep--;
      }
      node = child;
      // A ranked action has been evaluated once already, so what ends the walk is having ranked some.
      const isLeaf = this.guided ? grown && !keepsTurn(match, seat, turnBefore) : child.visits === 0;
      if (isLeaf || path.depth >= MAX_DEPTH) return world;
      grown ||= node.children === null;
      if (node.children === null && !this.grow(node, world, match.active[0])) return world;
      chosen = this.choose(node, match.active[0], true);
    }
    return null;
  }

  /** A world in which to go on from a node that is the root, or has kept its position. */
  private worldAt({ position }: SearchNode): Simulation {
    if (position === null) return this.sample();
    const world = position.world.clone();
    renewChance(world.match, ++this.copies);
    return world;
  }

  /** Gives a position's node its moves, if there is room. */
  private grow(node: SearchNode, world: Simulation, seat: Seat): boolean {
    const { context, path } = this;
    if (!path.mayGrow || this.width > MAX_RANKED) return false;
    const moves = this.guided ? wholeActionsIn(context, world, seat) : movesIn(context, world, seat);
    if (moves.length === 0) return false;
    path.size += moves.length;
    if (this.guided)
      node.children = rank(context, world, seat, moves as Action[]).map((ranked) => rankedNode(seat, ranked));
    else if (this.guide) node.children = this.nodesFor(world, seat, moves);
    else {
      for (let i = 0; i < moves.length; i++) moves[i] = keep(moves[i]);
      node.children = [];
      node.untried = moves;
    }
    return true;
  }

  /** Adds one of a node's children to the path, if it has any. A guide has priors only for an action's first ply. */
  private choose(node: SearchNode, seat: Seat, isFirstPly: boolean): SearchNode | null {
    const { path, guide } = this;
    const children = node.children as SearchNode[];
    if (children.length === 0 && node.untried === null) return null;
    const exploration = path.exploration(seat);
    const child =
      guide && isFirstPly
        ? selectByPrior(children, guide.exploration ?? exploration)
        : (node === this.root && this.hasSampled && neglected(node)) ||
          select(node, seat, this.guided ? 1 : NARROW, exploration, this.context.random);
    path.push(child);
    return child;
  }

  /** Takes one action, with a ply for each decision of its form. Returns its last node, or null if it was refused. */
  private step(from: SearchNode, first: SearchNode, world: Simulation): SearchNode | null {
    const { context, sampler } = this;
    const { seat } = first;
    const atRoot = from === this.root;
    for (let node = from, child: SearchNode | null = first; child !== null; child = this.choose(node, seat, false)) {
      const draft = child.move as Move;
      if (isDraft(draft) && !this.open(child, draft, world)) {
        node.children?.splice(node.children.indexOf(child), 1);
        return null;
      }
      if (atRoot && child.draft !== null) sampler.take(child.draft);
      const move = child.move as Move;
      if (isDraft(move) && child.children !== null && child.visits > 0) {
        node = child;
        continue;
      }
      const action = isDraft(move)
        ? sampler.complete(world.match, seat, move, atRoot ? someGreed(context.random) : 0)
        : move;
      if (action === null) {
        // Counting the visit lets the next one go a decision further, where fewer inputs are left to refuse.
        child.visits ||= 1;
        return null;
      }
      return this.take(child, action, world);
    }
    return null;
  }

  private take(node: SearchNode, action: Action, world: Simulation): SearchNode {
    this.action = action;
    play(world, action, node.seat);
    return node;
  }

  /** Works out what follows a draft: the whole action, or further decisions. False if it leads to no legal action. */
  private open(node: SearchNode, draft: Draft, world: Simulation): boolean {
    if (node.children !== null) return node.children.length > 0 || node.untried !== null;
    const next = extend(this.context.game, world.match, node.seat, draft);
    node.draft = draft;
    if (!Array.isArray(next)) node.move = keep(next);
    else if (next.length === 0) return false;
    else if (node.visits > 0 && this.path.mayGrow) {
      [node.children, node.untried] = [[], next];
      this.path.size += 2 * next.length;
    }
    return true;
  }

  private settle(node: SearchNode, proof: Proof): void {
    node.proof = proof;
    // With no rival and no win in sight, the scores of a loss are all that there is to play for.
    const isLost = proof.rewards[node.seat] < LOST && !(proof.scored && this.context.evaluator.together);
    // With a win in hand, the rest of the budget goes on looking for a better one.
    node.skipped = isLost || (node === this.path.nodes[0] && isWon(node));
  }

  /** Carries a proof up the path for as long as it settles the position above. */
  private prove(): void {
    const { path, root, turn } = this;
    for (let i = path.depth - 2; i >= -1; i--) {
      const node = i < 0 ? root : path.nodes[i];
      const best = bestProven(node);
      if (!best?.proof) return;
      const all = (test: (child: SearchNode) => boolean): boolean => !node.untried && !!node.children?.every(test);
      // A win with scores may not be the best one. That is worth finding out for the bot's own side.
      const isEnough =
        isWon(best) &&
        (!best.proof.scored ||
          (this.context.evaluator.areRivals(best.seat, turn.seat) && all(({ visits }) => visits > 0)));
      if (!isEnough && !all(({ proof }) => proof !== null)) return;
      const isAction = node.move === null || !isDraft(node.move);
      this.settle(node, { ...best.proof, plies: best.proof.plies + +isAction });
    }
  }
}

/** What comes between a leaf that chance or secrets led to, and `evaluate`. */
function cutOff({ game }: Turn, width: number): Playout {
  if (width > MAX_RANKED) return noPlayout;
  // The best reply in one sample would be made with a look at its secrets.
  if (game.view) return shortPlayout;
  return width > WIDE ? bestReply : noPlayout;
}

/** An input may be a part of a state that is about to change. */
function keep(move: Move): Move {
  return isObject((move as Action).input) ? copy(move) : move;
}

function rankedNode(seat: Seat, { action, reward }: Ranked): SearchNode {
  const node = new SearchNode(seat, keep(action));
  if (reward !== null) [node.visits, node.total] = [1, reward];
  return node;
}
