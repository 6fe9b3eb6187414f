// Trained models as bots: one that is given a model's file, and the model that a game brings for `hard`.
import { type Action, canSample, type Game, KnockonError } from "knockon";
import type { Bot, Turn } from "./bot.ts";
import { searchTree } from "./mcts.ts";
import { type Model, mismatch, readModel } from "./model/format.ts";
import { modelGuide } from "./model/guide.ts";
import type { Guide } from "./search/mcts/guide.ts";

// Every runtime has this, though the language's own types leave it out.
declare const console: { warn(message: string): void };

/** A bot that searches with a model for as long as it is given. `file` is the model's file, parsed as JSON. */
export function trained(file: unknown, id = "trained"): Bot {
  const place = `The model of the bot ${JSON.stringify(id)}`;
  return modelBot(readModel(file, place), id, place);
}

/** `place` names the model in errors. */
export function modelBot(model: Model, id: string, place: string): Bot {
  return {
    id,
    supports: (game, seats) => whyUnsuited(model, game, seats) === null,
    preload: async (game, seats) => checkSuits(model, place, game, seats),
    think: (turn) => searchWith(model, turn),
  };
}

/** Null if there is no model, or it was not trained for this many seats or for these options. */
export const guideFor = (model: Model | null, turn: Turn): Guide | null =>
  model && mismatch(model, turn.game, turn.situation.seats) === null ? modelGuide(model, turn) : null;

export const searchWith = (model: Model | null, turn: Turn): Action =>
  searchTree(turn, Infinity, guideFor(model, turn));

function whyUnsuited(model: Model, game: Game, seats?: number): string | null {
  const blind = `${game.id} has view but no sample, so no bot can search it. Give the game a sample`;
  return mismatch(model, game, seats) ?? (canSample(game) ? null : blind);
}

export function checkSuits(model: Model, place: string, game: Game, seats?: number): void {
  const why = whyUnsuited(model, game, seats);
  if (why !== null) throw new KnockonError("wrong-model", `${place} cannot play: ${why}.`);
}

/** The warning for a game's model that cannot be used. */
export const playsWithout = (error: unknown): string =>
  `${(error instanceof Error ? error.message : String(error)).replace(/\.?$/, ".")} The bot "hard" plays without a model.`;

const loading = new WeakMap<Game, Promise<Model | null>>();
const loaded = new WeakMap<Game, Model | null>();

/** A game's own model, loaded once. Null if it has none or, with a warning, if that cannot be used. */
export function modelOf(game: Game): Promise<Model | null> {
  const model = loading.get(game) ?? load(game);
  loading.set(game, model);
  return model;
}

/** What `modelOf` gives, without waiting. Undefined until the model has been loaded. */
export const modelAtHand = (game: Game): Model | null | undefined => (game.model ? loaded.get(game) : null);

async function load(game: Game): Promise<Model | null> {
  const place = `The model of ${game.id}`;
  let model: Model | null = null;
  try {
    const file = await game.model?.();
    if (file != null) {
      const read = readModel(file, place);
      checkSuits(read, place, game);
      model = read;
    }
  } catch (error) {
    console.warn(playsWithout(error instanceof KnockonError ? error : `${place} could not be loaded (${error})`));
  }
  loaded.set(game, model);
  return model;
}
