// A model at work on a game: the value of a position, and the chance that it gives each move.

import type { Action, Game, Match, Random, Seat, Simulation } from "knockon";
import { listUpTo, traitsOf } from "../../core/internal.ts";
import { draftOf, extend, isDraft, type Move } from "../moves/draft.ts";
import { optionsIn } from "../moves/options.ts";
import { hashAction, mix } from "../search/hash.ts";
import { shortlist } from "../search/rank.ts";
import { MoveReader } from "./features/moves.ts";
import { PositionReader } from "./features/position.ts";
import { bucket } from "./features/shape.ts";
import type { Model } from "./format.ts";
import { headRow, logistic, Network } from "./network.ts";
import { Standings } from "./standings.ts";

/** Forms with up to this many inputs are listed. Larger ones are filled in a decision at a time. */
export const WHOLE = 48;
/** Of a longer list of actions, a sample of this size is considered. */
const MAX_LISTED = 1000;
/** How often a form is filled in again after the rules have refused the result. */
const TRIES = 12;
const LEAD_SALT = 77;
/** So that a new model already plays by `evaluate`. */
const FIRST_PER_LEAD = 0.5;

/** One decision on the way to an action: the moves, their features and their chances. */
export interface Ply {
  readonly moves: readonly Move[];
  readonly entries: Int32Array;
  readonly ends: readonly number[];
  readonly bias: readonly number[] | null;
  readonly chances: readonly number[];
  /** What each draft has been found to lead to. Null if the rules refuse it. */
  readonly next: (Ply | Action | null | undefined)[];
}

/** An action, and the move taken at each ply on the way to it. */
export interface Choice {
  readonly action: Action;
  readonly path: readonly (readonly [Ply, number])[];
}

export interface Drawn extends Choice {
  readonly chance: number;
}

/** What a value needs besides the features: each seat's lead by `evaluate`, and how the viewer's wide sum counts for it. */
export interface Sides {
  readonly seat: Seat;
  readonly leads: readonly number[];
  readonly signs: readonly number[];
  /** The wide weight of the leads, which depends on how far the match has gone. */
  readonly leadHash: number;
}

export class Player {
  readonly game: Game;
  readonly network: Network;
  readonly position: PositionReader;
  /** If not 0, it seeds a liking for some moves that lasts until it changes. See `learn/self-play.ts`. */
  whim = 0;
  private readonly moveReader: MoveReader;
  private readonly model: Model;
  private readonly tables = new Map<number, { standings: Standings; signs: number[][] }>();

  constructor(game: Game, model: Model) {
    this.game = game;
    this.model = model;
    this.network = new Network(model.weights, model.header.valueWeights);
    this.position = new PositionReader(game, model.header.shapes);
    this.moveReader = new MoveReader(this.position, model.header.shapes);
  }

  standings(match: Match): Standings {
    return this.tableFor(match).standings;
  }

  /** Reads what a seat sees. `values` and `ply` are about the position that was last read. */
  look(match: Match, seat: Seat): void {
    this.position.read(match, seat);
    this.network.read(this.position.features);
  }

  /** In a game with secrets this uses them, through `evaluate`. So it goes into values alone, and a search gives it samples. */
  sides(match: Match): Sides {
    const { standings, signs } = this.tableFor(match);
    const { seat } = this.position;
    return {
      seat,
      leads: standings.leads(match),
      signs: signs[seat],
      leadHash: mix(LEAD_SALT, bucket(match.turn) >> 1),
    };
  }

  /** Each seat's expected reward. */
  values({ seat, leads, signs, leadHash }: Sides): number[] {
    const { network } = this;
    const perLead = FIRST_PER_LEAD + network.weights[network.valuePlace(leadHash)];
    return leads.map((lead, other) => {
      const head = network.product(headRow((other - seat + leads.length) % leads.length));
      return logistic(head + signs[other] * network.wideSum + perLead * lead);
    });
  }

  /** Each seat's expected reward in any match, as the seat to move sees it. */
  judge(match: Match): number[] {
    if (match.outcome !== null) return this.standings(match).final(match);
    this.look(match, match.active[0]);
    return this.values(this.sides(match));
  }

  /** A seat's moves: whole actions, but for an empty draft of each large form. */
  movesIn(world: Simulation, seat: Seat, random: Random): Move[] {
    const { game } = this;
    const { match } = world;
    if (!traitsOf(game).forms) {
      const all = world.legalActions(seat);
      return all.length > MAX_LISTED ? shortlist(all, MAX_LISTED, random) : all;
    }
    const { listed, forms } = optionsIn(game, match, seat);
    return [...shortlist(listed, MAX_LISTED, random), ...forms.flatMap((type) => this.movesOfForm(match, seat, type))];
  }

  movesOfForm(match: Match, seat: Seat, type: string): Move[] {
    const { actions, count } = listUpTo(this.game, match, seat, WHOLE, [type], false);
    return count <= WHOLE ? actions : [draftOf(type)];
  }

  ply(moves: readonly Move[]): Ply {
    const { moveReader, whim } = this;
    moveReader.entries.length = 0;
    const ends = moves.map((move) => {
      moveReader.read(move);
      return moveReader.entries.length;
    });
    const entries = moveReader.entries.copy();
    const bias = whim === 0 ? null : moves.map((move) => likingFor(move, whim));
    return { moves, entries, ends, bias, chances: this.network.chances(entries, ends, bias), next: [] };
  }

  /** One action by the policy, with each chance raised to the power `sharpness`. Null if the rules refused every try. */
  draw(first: Ply, match: Match, seat: Seat, random: Random, sharpness = 1): Drawn | null {
    for (let tries = 0; tries < TRIES; tries++) {
      const path: [Ply, number][] = [];
      let chance = 1;
      let at: Ply | Action | null = first;
      while (at !== null && "moves" in at) {
        const place = pickByWeight(at.chances, random, tries === 0 ? sharpness : 1 / tries);
        path.push([at, place]);
        chance *= at.chances[place];
        at = this.follow(at, place, match, seat);
      }
      if (at !== null) return { action: at, path, chance };
    }
    return null;
  }

  /** What one of a ply's moves leads to: a further ply, a whole action, or null if the rules refuse it. */
  follow(ply: Ply, place: number, match: Match, seat: Seat): Ply | Action | null {
    const move = ply.moves[place];
    if (!isDraft(move)) return move;
    if (ply.next[place] === undefined) {
      const next = extend(this.game, match, seat, move);
      ply.next[place] = Array.isArray(next) ? (next.length > 0 ? this.ply(next) : null) : next;
    }
    return ply.next[place];
  }

  private tableFor(match: Match) {
    let table = this.tables.get(match.seats);
    if (table === undefined) {
      const standings = new Standings(this.game, match, this.model.header.scales);
      const seats = Array.from({ length: match.seats }, (_, seat) => seat);
      const signs = seats.map((seat) => {
        const rivals = seats.filter((other) => standings.evaluator.areRivals(seat, other));
        return seats.map((other) => (rivals.includes(other) ? (rivals.length - seats.length) / rivals.length : 1));
      });
      table = { standings, signs };
      this.tables.set(match.seats, table);
    }
    return table;
  }
}

/** From -4 to 4, half by the move's type and half by its input. */
function likingFor(move: Move, whim: number): number {
  const own = isDraft(move) ? move.key : hashAction(move, 0);
  return (mix(whim, own) + mix(whim, hashAction({ type: move.type, input: null }, 1))) / 2 ** 30;
}

export function pickByWeight(given: readonly number[], random: Random, power = 1): number {
  if (power === Infinity) return given.indexOf(Math.max(...given));
  const weights = power === 1 ? given : given.map((weight) => weight ** power);
  let total = 0;
  for (let place = 0; place < weights.length; place++) total += weights[place];
  let left = random.next() * total;
  for (let place = 0; place < weights.length; place++) {
    left -= weights[place];
    if (left < 0) return place;
  }
  return weights.length - 1;
}
