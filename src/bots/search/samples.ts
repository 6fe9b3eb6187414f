// A turn's samples draw on the bot's generator, which is a cipher. A search takes one for each iteration, and may draw
// them from a quicker one, unless a bot that has handed it the turn has put in a `sample` of its own.
import { type Game, imagine, type Random, type Simulation, type Situation } from "knockon";
import type { Turn } from "../bot.ts";
import { QuickRandom } from "./quick-random.ts";

type Sample = () => Simulation;

const sources = new WeakMap<Sample, { readonly game: Game; readonly situation: Situation }>();

/** Makes a turn's `sample`. */
export function samplesOf(game: Game, situation: Situation, random: Random): Sample {
  const sample = (): Simulation => imagine(game, situation, random);
  sources.set(sample, { game, situation });
  return sample;
}

export function quickSamples(turn: Turn): Sample {
  const source = sources.get(turn.sample);
  return source ? samplesOf(source.game, source.situation, new QuickRandom(turn.random)) : () => turn.sample();
}
