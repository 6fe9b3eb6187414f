// Reads the files of trained models: one that is named as a bot, and the one that lies beside a game.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { isMainThread } from "node:worker_threads";
import { type Game, KnockonError } from "knockon";
import { type Model, readModel } from "../bots/model/format.ts";
import { checkSuits, playsWithout } from "../bots/trained.ts";
import { parseJson } from "../text/json.ts";
import { printable } from "../text/printable.ts";
import { readText } from "./files.ts";

/** A model is at most 2 MB as it is written. An editor may indent it, and save it as UTF-16. */
const MAX_BYTES = 8 * 2 ** 20;

export interface ModelFile {
  readonly text: string;
  readonly json: unknown;
  readonly model: Model;
}

/** Reads a model however it was saved. Given a game, the model must be for it. */
export async function readModelFile(path: string, game?: Game): Promise<ModelFile> {
  const text = await readText(path, MAX_BYTES);
  const parsed = parseJson(text);
  if (!parsed.ok)
    throw new KnockonError("bad-model", `${path} is damaged, or is not a trained model. At ${parsed.error.message}`);
  const json = parsed.value.value;
  const model = readModel(json, path);
  if (game) checkSuits(model, path, game);
  return { text, json, model };
}

/** Whether a file begins as a JSON object, which no script does. */
export const beginsLikeModel = async (path: string): Promise<boolean> =>
  /^\s*\{\s*"[^"]*"\s*:/.test(await readText(path, MAX_BYTES).catch(() => ""));

/** The model of `chess.ts` is `chess.model.json`. */
export const modelFileOf = (gameFile: string): string =>
  join(dirname(gameFile), `${basename(gameFile, extname(gameFile))}.model.json`);

/** By a model's file, the warning that was last given for it. */
const warned = new Map<string, string>();

/**
 * The game with the model that lies beside its file, if there is one. The main thread reads it at once, to warn if it
 * cannot be used. Workers load the same game again, so they read it only when a bot needs it, and say nothing.
 */
export async function withModelBeside(game: Game, source: string): Promise<Game> {
  const file = modelFileOf(source);
  if (!existsSync(file)) return game;
  const read = async (path: string): Promise<unknown> => (await readModelFile(path, game)).json;
  if (!isMainThread) return { ...game, model: () => read(file).catch(() => null) };
  try {
    const json = await read(relative(".", file));
    warned.delete(file);
    return { ...game, model: async () => json };
  } catch (error) {
    const warning = playsWithout(error);
    if (warned.get(file) !== warning) console.warn(`knockon: ${printable(warning)}`);
    warned.set(file, warning);
    return { ...game, model: undefined };
  }
}
