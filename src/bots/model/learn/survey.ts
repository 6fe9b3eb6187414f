// Makes an untrained model, by playing a few matches to find the shapes of a game's views and inputs, and its scales.

import {
  canSample,
  createRandom,
  type Game,
  KnockonError,
  type Match,
  type Random,
  type Seat,
  type Simulation,
  simulate,
  start,
  unwrap,
  viewFor,
} from "knockon";
import { chanceUsed, copy, listUpTo, questionFor, traitsOf, withOtherChance } from "../../../core/internal.ts";
import { type Draft, draftOf, extend } from "../../moves/draft.ts";
import { optionsIn } from "../../moves/options.ts";
import { latestAnswer } from "../features/moves.ts";
import { addedFeatures, isFields, PositionReader } from "../features/position.ts";
import type { Shapes } from "../features/shape.ts";
import type { Model, ModelHeader } from "../format.ts";
import { WHOLE } from "../player.ts";
import { type Scales, Standings } from "../standings.ts";
import { firstWeights } from "./optimiser.ts";
import { References } from "./references.ts";
import { Tally } from "./tally.ts";

/** The survey ends after this many matches or, once each table has had two, this many actions. */
const MATCHES = 200;
const ACTIONS = 4000;
const MAX_LENGTH = 1500;
const MIN_LENGTH_ALLOWED = 150;
/** Every other match takes the best of this many actions by `evaluate`, to reach what random play does not. */
const TRIED = 8;
/** The inputs are looked at in one position of this many, and so many of them. */
const INPUT_STRIDE = 3;
const INPUTS_SEEN = 8;
const GLANCE = 60;
const UNIT = { origin: 0, spread: 1 };

export interface Setup {
  readonly seats: readonly number[];
  /** The game's options, or a list of them to take in turn. */
  readonly options: unknown;
  readonly seed: string;
}

export function begin(game: Game, seats: number, options: unknown, seed: string): Simulation {
  return simulate(game, unwrap(start(game, { seats, seed, ...(options !== null && { options }) })).match);
}

export function newModel(game: Game, { seats, options, seed }: Setup): Model {
  if (!canSample(game))
    throw new KnockonError("no-sample", `${game.id} has view but no sample, so no bot can search it with a model.`);
  const optionSets = Array.isArray(options) ? options : [options ?? null];
  const survey = new Survey(game, createRandom(`${seed} survey`));
  const tables = seats.flatMap((count) => optionSets.map((set) => [count, set] as const));
  for (let n = 0; n < MATCHES && (n < 2 * tables.length || survey.actions < ACTIONS); n++) {
    const [count, set] = tables[(n >> 1) % tables.length];
    survey.play(begin(game, count, set, `${seed} survey ${n}`), n % 2 === 1);
  }
  // A second size of table shows which lists have an item for each seat, and which only happen to be that long.
  const other = seats[0] < game.seats.max ? seats[0] + 1 : seats[0] - 1;
  if (seats.length === 1 && other >= game.seats.min) {
    const started = start(game, { seats: other, seed, ...(optionSets[0] !== null && { options: optionSets[0] }) });
    if (started.ok) survey.glance(simulate(game, started.value.match));
  }
  const shapes = survey.shapes();
  // With no end in reach and no `evaluate`, values are noise for a long time. A policy learns from the first lucky end.
  const isBlind = survey.lengths.length === 0 && !game.evaluate;
  const header: ModelHeader = {
    game: game.id,
    version: game.version,
    seats: [...seats],
    options: optionSets,
    actions: Object.keys(game.actions),
    hasFeatures: game.features !== undefined,
    looksAhead: !game.view && !traitsOf(game).anytime && !survey.hasActedAtOnce && !isBlind,
    hasChance: survey.hasChance,
    maxActions: Math.max(MIN_LENGTH_ALLOWED, 3 * Math.max(0, ...survey.lengths) || MAX_LENGTH / 3),
    settings: [...survey.settings].flatMap(([key, values]) =>
      values !== null && values.size <= tables.length ? [[key, [...values]] as const] : [],
    ),
    scales: survey.scales(),
    shapes,
    valueWeights: JSON.stringify(shapes).includes('"grid":{') ? 2 ** 20 : 2 ** 16,
    experience: 0,
    volatility: 0.1,
    training: { games: 0, seconds: 0, curve: [] },
  };
  return { header, weights: firstWeights(header, createRandom(`${seed} weights`)) };
}

class Survey {
  actions = 0;
  hasActedAtOnce = false;
  hasChance = false;
  /** Of the matches that ended. */
  readonly lengths: number[] = [];
  /** The values of each of the view's plain fields, or null if it has changed during a match. */
  readonly settings = new Map<string, Set<unknown> | null>();
  private readonly game: Game;
  private readonly random: Random;
  private readonly tallies = { view: new Tally(), added: new Tally(), about: new Tally() };
  private readonly inputs = new Map<string, Tally>();
  private readonly seen: { match: Match; seat: Seat; inputs: [name: string, input: unknown][] }[] = [];
  private readonly leads: { evaluated: number[]; scored: number[] } = { evaluated: [], scored: [] };
  private isOneTeam = false;

  constructor(game: Game, random: Random) {
    this.game = game;
    this.random = random;
  }

  play(world: Simulation, isGreedy: boolean): void {
    const { game, random, leads } = this;
    const { match } = world;
    const standings = new Standings(game, match, { evaluated: UNIT, scored: UNIT });
    const leadsNow = ({ state }: Match): number[] =>
      standings.leadsOf(
        Array.from({ length: match.seats }, (_, seat) => game.evaluate?.(state, seat) ?? 0),
        UNIT,
      );
    const first = copy(viewFor(game, match, 0));
    this.isOneTeam ||= standings.evaluator.together;
    const chanceInSetup = chanceUsed(match);
    let actor: Seat | null = null;
    let length = 0;
    for (; match.outcome === null && length < MAX_LENGTH; length++) {
      const seat = random.pick(match.active);
      this.hasActedAtOnce ||= match.active.length > 1;
      this.noteSettings(first, this.look(match, seat, actor));
      if (this.actions++ % INPUT_STRIDE === 0)
        this.lookAtInputs(world, random.int(4) === 0 ? random.int(match.seats) : seat);
      leads.evaluated.push(leadsNow(match)[seat]);
      let [best, most] = [copy(world.randomAction(random, seat)), -Infinity];
      for (let tried = 0; isGreedy && game.evaluate && tried < TRIED; tried++) {
        const next = simulate(game, withOtherChance(match, random));
        const action = copy(next.randomAction(random, seat));
        next.apply(action, seat);
        const lead = leadsNow(next.match)[seat];
        if (lead > most) [best, most] = [action, lead];
      }
      // Greed alone can go round in circles.
      world.apply(random.int(5) === 0 ? world.randomAction(random, seat) : best, seat);
      actor = seat;
    }
    this.hasChance ||= chanceUsed(match) > chanceInSetup;
    if (match.outcome === null) return;
    this.lengths.push(length);
    if (match.outcome.scores) leads.scored.push(...standings.leadsOf(match.outcome.scores, UNIT));
  }

  /** Looks at the first positions of a match that self-play will not meet. */
  glance(world: Simulation): void {
    for (let left = GLANCE; left > 0 && world.match.outcome === null; left--) {
      this.look(world.match, world.match.active[0], null);
      world.apply(world.randomAction(this.random));
    }
  }

  private look(match: Match, seat: Seat, actor: Seat | null): unknown {
    const { game, tallies } = this;
    const at = { seats: match.seats, actor };
    const view = viewFor(game, match, seat);
    tallies.view.see(view, at);
    tallies.added.see(addedFeatures(game, view, seat), at);
    tallies.about.see(questionFor(game, match, seat)?.choice.about, at);
    return view;
  }

  private noteSettings(first: unknown, view: unknown): void {
    if (!isFields(view) || !isFields(first)) return;
    for (const key in view) {
      const value = view[key] ?? null;
      const isSetting = value === (first[key] ?? null) && (value === null || typeof value !== "object");
      const values = this.settings.has(key) ? this.settings.get(key) : new Set([value]);
      this.settings.set(key, isSetting && values ? values.add(value) : null);
    }
  }

  private lookAtInputs(world: Simulation, seat: Seat): void {
    const { game, random } = this;
    const { match } = world;
    const { listed, forms } = optionsIn(game, match, seat);
    const actions = [...listed];
    const inputs: [string, unknown][] = [];
    for (const type of forms) {
      actions.push(...listUpTo(game, match, seat, WHOLE, [type]).actions);
      for (let next = extend(game, match, seat, draftOf(type)); Array.isArray(next) && next.length > 0; ) {
        const draft: Draft = random.pick(next);
        inputs.push(copy(latestAnswer(draft)));
        next = extend(game, match, seat, draft);
      }
    }
    for (let n = 0; n < INPUTS_SEEN && n < actions.length; n++) {
      const { type, input } = random.pick(actions);
      inputs.push([type, input]);
    }
    for (const [name, input] of inputs) {
      const tally = this.inputs.get(name) ?? new Tally();
      this.inputs.set(name, tally);
      tally.see(input, { seats: match.seats, actor: null });
    }
    this.seen.push({ match: world.clone().match, seat, inputs });
  }

  shapes(): Shapes {
    const { view, added, about } = this.tallies;
    const known = { tables: [...view.fields].filter(([, field]) => field.isTable), ids: view.ids(), findsGrids: true };
    const plain = { ...known, findsGrids: false };
    const inputs = new Map([...this.inputs].map(([name, tally]) => [name, tally.shape("", plain)]));
    const shapes = {
      view: view.shape("", known),
      added: added.shape("", known),
      about: about.shape("", plain),
      inputs: [...inputs],
    };
    const position = new PositionReader(this.game, shapes);
    const references = new References();
    for (const { match, seat, inputs: seen } of this.seen) {
      position.read(match, seat);
      for (const [name, input] of seen) references.see(inputs.get(name) ?? {}, input, position);
    }
    references.settle();
    return shapes;
  }

  scales(): Scales {
    const scaleOf = (all: number[], otherwise: number): Scales["scored"] => {
      // `evaluate` may give a huge number for a position that is won.
      const leads = all.sort((a, b) => Math.abs(a) - Math.abs(b)).slice(0, Math.ceil(0.95 * all.length));
      const mean = (of: (lead: number) => number): number =>
        leads.reduce((sum, lead) => sum + of(lead), 0) / leads.length;
      const origin = (this.isOneTeam && mean((lead) => lead)) || 0;
      const spread = Math.sqrt(mean((lead) => (lead - origin) ** 2)) || otherwise;
      return { origin: Number(origin.toPrecision(3)), spread: Number(spread.toPrecision(3)) };
    };
    const evaluated = scaleOf(this.leads.evaluated, 1);
    return { evaluated, scored: scaleOf(this.leads.scored, evaluated.spread) };
  }
}
