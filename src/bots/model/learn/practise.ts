// A round of training. Each worker practises on its own copy of the model, and then their changes are merged.

import { createRandom, type Game, type Match, viewFor } from "knockon";
import { QuickRandom } from "../../search/quick-random.ts";
import type { Fields } from "../features/pieces.ts";
import { type Model, weightCount } from "../format.ts";
import { Player } from "../player.ts";
import { type Example, Optimiser, weightsToTrain } from "./optimiser.ts";
import { selfPlay } from "./self-play.ts";
import { begin } from "./survey.ts";

/** The examples of one match are much alike, so this many are gathered and shuffled before any is learnt from. */
const BATCH = 2000;
/** A new model changes quickly, so its batches start at this size, and grow with each match that it has played. */
const FIRST_BATCH = 100;
/** At the start of a run and at its end: the size of the steps, and the reward for keeping the policy varied. */
const PACE = [1, 0.03];
const VARIETY = [0.1, 0.01];
/** An advantage is cut off at this many standard deviations. */
const MAX_ADVANTAGE = 4;
/** Changes that several workers made to one weight are averaged, and then stretched by this much. */
const STRETCH = 1.3;

export interface Lesson {
  readonly weights: Float32Array;
  readonly games: number;
  readonly unfinished: number;
  readonly decisions: number;
  /** The sum of the sizes of the decisions' surprises. */
  readonly surprise: number;
  /** The keys of the header's `settings` that a match changed after all. */
  readonly changed: readonly string[];
}

export interface Practice {
  readonly seed: string;
  readonly games: number;
  /** The share of the whole run that is done, from 0 to 1. */
  readonly progress: number;
  readonly timeUp?: (() => boolean) | undefined;
}

export function practise(game: Game, model: Model, { seed, games, progress, timeUp = () => false }: Practice): Lesson {
  const { header } = model;
  const { seats, options, settings, looksAhead } = header;
  const weights = weightsToTrain(model);
  const player = new Player(game, { header, weights });
  const byProgress = ([first, last]: number[]): number => first + (last - first) * progress;
  const optimiser = new Optimiser(player, header, byProgress(PACE));
  const random = new QuickRandom(createRandom(seed));
  const changed = new Set<string>();
  let played = 0;
  let unfinished = 0;
  let decisions = 0;
  let surprise = 0;
  let batch: Example[] = [];
  const learn = (): void => {
    if (!looksAhead) normalise(batch);
    for (const example of random.shuffle(batch))
      optimiser.learn(example, looksAhead ? 0 : byProgress(VARIETY), !looksAhead);
    decisions += batch.length;
    batch = [];
  };
  for (; played < games; played++) {
    const world = begin(game, random.pick(seats), random.pick(options), `${seed} ${played}`);
    // A slow game must still get through one match in a round.
    const examples = selfPlay(player, header, world, random, () => timeUp() && played > 0);
    if (examples === null) break;
    for (const key of changedSettings(game, world.match, settings)) changed.add(key);
    const isCutOff = world.match.outcome === null;
    if (isCutOff) unfinished++;
    // Choices made at random cancel out. A liking that lasts a whole match can find an end that they never reach.
    player.whim = isCutOff ? random.int(2 ** 30) + 1 : 0;
    for (const example of examples) {
      batch.push(example);
      surprise += Math.abs(example.surprise);
    }
    if (batch.length >= Math.min(BATCH, FIRST_BATCH + header.experience + played)) learn();
  }
  learn();
  return { weights, games: played, unfinished, decisions, surprise, changed: [...changed] };
}

function changedSettings(game: Game, match: Match, settings: Model["header"]["settings"]): string[] {
  const view = viewFor(game, match, 0) as Fields;
  return settings.filter(([key, values]) => !values.includes(view[key] ?? null)).map(([key]) => key);
}

/** Scales the advantages to a spread of 1, so that the same steps suit every game. */
function normalise(batch: readonly Example[]): void {
  const chosen = batch.filter(({ path }) => path.length > 0);
  const spread = Math.sqrt(chosen.reduce((sum, { weight }) => sum + weight ** 2, 0) / chosen.length) + 1e-4;
  for (const example of chosen)
    example.weight = Math.max(-MAX_ADVANTAGE, Math.min(MAX_ADVANTAGE, example.weight / spread));
}

/** The model after a round. A weight that only one worker changed takes the whole of that change. */
export function merge(model: Model, lessons: readonly Lesson[]): Model {
  const { header } = model;
  const weights = weightsToTrain(model);
  const count = weightCount(header);
  const copies = lessons.map((lesson) => lesson.weights);
  for (let at = 0; at < weights.length; at++) {
    const before = weights[at];
    let total = 0;
    let changes = 0;
    for (let i = 0; i < copies.length; i++) {
      const change = copies[i][at] - before;
      total += change;
      if (change !== 0) changes++;
    }
    // The optimiser's sums are only averaged, which keeps them above 0.
    if (changes > 0) weights[at] = before + total * Math.min(1, (at < count ? STRETCH : 1) / changes);
  }
  const sum = (key: "games" | "decisions" | "surprise"): number =>
    lessons.reduce((total, lesson) => total + lesson[key], 0);
  const experience = header.experience + sum("games");
  const volatility = Number((sum("surprise") / sum("decisions")).toPrecision(3)) || header.volatility;
  const settings = header.settings.filter(([key]) => !lessons.some(({ changed }) => changed.includes(key)));
  return { header: { ...header, experience, volatility, settings }, weights };
}
