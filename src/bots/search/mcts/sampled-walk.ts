// The part of an iteration that lies beyond chance, secrets or seats that act at once. There the position varies from
// sample to sample, so each seat walks a tree of its own, which branches only on what that seat has come to see: its own
// moves, the public actions of the others, and its view (multiple-observer ISMCTS; Cowling, Powley and Whitehouse, 2012).
//
// Every sample holds the bot's true secrets, so a seat that learnt from those samples would learn the secrets too. A seat
// that is not meant to know them learns only in iterations that sample the match again from its own view, and otherwise
// plays as it has learnt to (after re-determinizing ISMCTS; Goodman, 2019).

import {
  type Action,
  imagine,
  type Match,
  openActions,
  type Seat,
  type Simulation,
  situationFor,
  viewFor,
} from "knockon";
import { isAnytime, questionFor } from "../../../core/internal.ts";
import type { Turn } from "../../bot.ts";
import { extend, isDraft, type Move } from "../../moves/draft.ts";
import { DECLINE, movesIn, play } from "../../moves/options.ts";
import { FormSampler } from "../../moves/sampler.ts";
import type { SearchContext } from "../context.ts";
import { hashAction, hashJson, mix } from "../hash.ts";
import { canResample } from "../rank.ts";
import type { Guide } from "./guide.ts";
import { InformationSet, type SampledNode, type SearchNode } from "./node.ts";
import { MAX_DEPTH, type Path } from "./path.ts";
import { imitate, NARROW, nodeFor, selectAmong, selectByPrior } from "./select.ts";

/** A view gets statistics of its own once it has been met this often. Until then it shares those of all views. */
const MIN_MEETINGS = 3;
/** Most decisions are never visited more often than this, so those visits make and hash no view. */
const UNSEEN_VISITS = 4;
/** Where this many views have been met and few of them twice, only one visit in `VIEW_STRIDE` hashes its view. */
const MANY_VIEWS = 16;
const VIEW_STRIDE = 8;
const MAX_VIEWS = 4096;
/** How many samples are drawn to find out whether the bot knows something that another seat does not. */
const SECRET_TRIES = 10;
/** The share of iterations in which such a seat learns, at a decision that those have reached `MIN_ARRIVALS` times. */
const TRAINING = 0.4;
const MIN_ARRIVALS = 12;
/** With its share of a map, a node here takes the room of this many others. */
const NODE_SIZE = 4;

/** Seats that act at once, from when they become active until all have acted. */
interface Round {
  readonly seats: readonly Seat[];
  readonly turn: number;
  readonly phase: string | null;
  /** Those that have yet to make their first move. They see nothing of the others' moves. */
  waiting: Seat[];
  /** In a game without `view`: a hash of the state as the round began. */
  readonly state: number;
}

export class SampledWalk {
  private readonly context: SearchContext;
  private readonly seat: Seat;
  private readonly path: Path;
  private readonly guide: Guide | null;
  private readonly sampler: FormSampler;
  /** The seats that do not know all that the bot does. */
  private readonly uninformed: Seat[];
  /** For each seat: its last node, and a hash of the public actions since. */
  private readonly cursors: SearchNode[];
  private readonly seen: number[];
  private round: Round | null = null;
  /** The seats that have had their chance to act out of turn since the last ordinary action. */
  private asked: Seat[] = [];

  constructor(context: SearchContext, turn: Turn, path: Path, guide: Guide | null) {
    const seats = Array.from({ length: turn.situation.seats }, (_, seat) => seat);
    this.context = context;
    this.seat = turn.seat;
    this.path = path;
    this.guide = guide;
    this.sampler = new FormSampler(context.game, context.random);
    this.uninformed = seats.filter((seat) => seat !== turn.seat && hasSecretFrom(context, turn, seat));
    this.cursors = [];
    this.seen = seats.map(() => 0);
  }

  /** Begins a walk at the last position that is the same in every sample. */
  start(node: SearchNode): void {
    for (let seat = 0; seat < this.seen.length; seat++) this.moveTo(seat, node);
    this.round = null;
    if (this.asked.length > 0) this.asked = [];
  }

  /** Call it before each action. */
  updateRound({ active, turn, phase, state }: Match): void {
    const { round } = this;
    if (round?.turn === turn && round.phase === phase && active.every((seat) => round.seats.includes(seat))) return;
    if (active.length <= 1) this.round = null;
    else {
      const hash = this.context.game.view ? 0 : hashJson(0, state);
      this.round = { seats: active.slice(), turn, phase, waiting: active.slice(), state: hash };
    }
  }

  /** Call it after each action. */
  observe(seat: Seat, action: Action, node: SearchNode): void {
    const { game, traits } = this.context;
    const { round, seen } = this;
    if (round) round.waiting = round.waiting.filter((other) => other !== seat);
    if (action === DECLINE || (traits.anytime && isAnytime(game, action.type))) this.asked.push(seat);
    else if (this.asked.length > 0) this.asked = [];
    if (action !== DECLINE && (!game.view || game.actions[action.type]?.public === true)) {
      const hash = hashAction(action, seat);
      for (let other = 0; other < seen.length; other++) {
        if (!round?.waiting.includes(other)) seen[other] = mix(seen[other] + 1, hash) >> 2;
      }
    }
    this.moveTo(seat, node);
  }

  private moveTo(seat: Seat, node: SearchNode): void {
    this.cursors[seat] = node;
    this.seen[seat] = seat;
  }

  /** Whether a seat has yet to answer the move that was just made at the same time as its own. */
  get midRound(): boolean {
    return this.round !== null && this.round.waiting.length > 0;
  }

  /** The next seat that may act out of turn. */
  interrupter(match: Match): Seat | undefined {
    const { game, traits } = this.context;
    if (!traits.anytime) return undefined;
    for (let step = 1; step <= match.seats; step++) {
      const seat = (this.seat + step) % match.seats;
      if (!match.active.includes(seat) && !this.asked.includes(seat) && openActions(game, match, seat).length > 0)
        return seat;
    }
    return undefined;
  }

  /** Walks on until it adds a node or runs out of them. Returns the world to evaluate, or null if there is none. */
  walk(sampled: Simulation): Simulation | null {
    const { game, budget, random } = this.context;
    const { path, uninformed, guide } = this;
    // A guide stands for what the other seats have learnt.
    const trainee = uninformed.length > 0 && !guide && random.next() < TRAINING ? random.pick(uninformed) : null;
    let training = false;
    let world = sampled;
    for (let steps = path.depth; steps < MAX_DEPTH && world.match.outcome === null && !budget.action(); steps++) {
      this.updateRound(world.match);
      const seat = this.interrupter(world.match) ?? this.mover(world.match);
      if (seat === trainee && !training && this.isWorthTraining(seat) && canResample(this.context, world.match)) {
        world = imagine(game, situationFor(game, world.match, seat), random);
        training = true;
        path.depth = 0;
      }
      const learns = training ? seat === trainee : !uninformed.includes(seat);
      const set = this.setFor(world.match, seat, learns);
      // A long list of moves is worth making only at a decision that is visited often.
      if (set === null || (set.width > NARROW && set.visits < set.width / 4)) break;
      const node = this.step(set, world, seat, learns);
      if (node?.skipped) return null;
      if (node === null || (node.visits === 0 && !this.midRound)) break;
    }
    return world;
  }

  private mover({ active }: Match): Seat {
    if (active.length === 1) return active[0];
    const waiting = this.round?.waiting.filter((seat) => active.includes(seat)) ?? [];
    return waiting.includes(this.seat) ? this.seat : (waiting[0] ?? this.context.random.pick(active));
  }

  /** An iteration in which another seat learns is lost to the bot, so none is spent on a decision that is seldom met. */
  private isWorthTraining(seat: Seat): boolean {
    const shared = this.sharedSet(seat, true);
    return shared !== null && ++shared.arrivals >= MIN_ARRIVALS;
  }

  /** A seat's next decision, whatever its view. */
  private sharedSet(seat: Seat, create: boolean): InformationSet | null {
    const cursor = this.cursors[seat];
    const known = cursor.next?.get(this.seen[seat]);
    if (known || !create || !this.path.mayGrow) return known ?? null;
    const shared = new InformationSet();
    cursor.next ??= new Map();
    cursor.next.set(this.seen[seat], shared);
    this.path.size += NODE_SIZE;
    return shared;
  }

  /** The statistics for a seat's decision in this match. */
  private setFor(match: Match, seat: Seat, learns: boolean): InformationSet | null {
    const shared = this.sharedSet(seat, learns);
    if (shared === null || (!learns && shared.visits === 0)) return null;
    if (learns) shared.visits++;
    if (learns ? shared.visits <= UNSEEN_VISITS : !shared.isSplit) return shared;
    shared.views ??= new Map();
    const { views } = shared;
    const seldomRepeats = views.size > MANY_VIEWS && shared.repeats * 4 < views.size;
    if (seldomRepeats && (views.size >= MAX_VIEWS || shared.visits % VIEW_STRIDE !== 0)) return shared;

    const view = this.hashView(match, seat);
    const known = views.get(view) ?? 0;
    if (learns && known !== 0) shared.repeats++;
    if (typeof known !== "number") {
      if (learns) known.visits++;
      return known;
    }
    if (!learns || !this.path.mayGrow) return shared;
    const own = known + 1 >= MIN_MEETINGS && views.size > 1 ? new InformationSet() : null;
    views.set(view, own ?? known + 1);
    shared.isSplit ||= own !== null;
    this.path.size += own ? NODE_SIZE : +(known === 0);
    return own ?? shared;
  }

  private hashView(match: Match, seat: Seat): number {
    const { game } = this.context;
    const { round } = this;
    const view = !game.view && round?.waiting.includes(seat) ? round.state : viewFor(game, match, seat);
    const about = match.choice === null ? null : questionFor(game, match, seat)?.choice.about;
    return hashJson(hashJson(match.turn, view), about ?? null) >> 2;
  }

  /** Takes one action, with a ply for each decision of its form. Returns its last node, or null if the walk ends. */
  private step(first: InformationSet, world: Simulation, seat: Seat, learns: boolean): SampledNode | null {
    const { game, traits } = this.context;
    const { match } = world;
    let moves = movesIn(this.context, world, seat);
    if (traits.anytime && !match.active.includes(seat)) moves.push(DECLINE);
    first.width = moves.length;
    let node = this.choose(first, world, seat, moves, learns, this.guide);
    while (node !== null) {
      if (learns) this.path.push(node);
      const move = moves[node.place];
      const next = isDraft(move) ? extend(game, match, seat, move) : move;
      if (!Array.isArray(next)) {
        play(world, next, seat);
        this.observe(seat, next, node);
        return node;
      }
      if (next.length === 0) {
        node.skipped = true;
        return node;
      }
      node.rest ??= new InformationSet();
      if (learns) node.rest.visits++;
      moves = next;
      node = node.visits === 0 ? null : this.choose(node.rest, world, seat, moves, learns, null);
      const action = node === null && isDraft(move) ? this.sampler.complete(match, seat, move) : null;
      if (action !== null) world.apply(action, seat);
    }
    return null;
  }

  private choose(
    set: InformationSet,
    world: Simulation,
    seat: Seat,
    moves: Move[],
    learns: boolean,
    guide: Guide | null,
  ) {
    const { path, context } = this;
    if (!learns) return imitate(set, moves, seat, context.random);
    const before = set.tried.size;
    let node: SampledNode | null;
    if (guide && path.mayGrow && moves.length > 0) {
      const priors = guide.priors(context, world, seat, moves);
      const nodes = priors.map((prior, place) => Object.assign(nodeFor(set, moves, place, seat), { prior }));
      node = selectByPrior(nodes, guide.exploration ?? path.exploration(seat));
    } else node = selectAmong(set, moves, seat, path.exploration(seat), path.mayGrow, context.random);
    path.size += NODE_SIZE * (set.tried.size - before);
    return node;
  }
}

/** Whether the bot's view can change when the match is sampled from another seat's. */
function hasSecretFrom(context: SearchContext, turn: Turn, seat: Seat): boolean {
  const { game, random, budget } = context;
  if (!game.view || !game.sample) return false;
  const { match } = turn.sample();
  const own = hashJson(0, viewFor(game, match, turn.seat));
  const theirs = viewFor(game, match, seat);
  for (let tries = 0; tries < SECRET_TRIES && !budget.action(); tries++) {
    if (hashJson(0, game.view(game.sample(theirs, seat, random), turn.seat)) !== own) return true;
  }
  return false;
}
