// Checks what a caller asks of a training, and finds the model that it goes on from.

import { basename, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Game, KnockonError } from "knockon";
import { type LoadedGame, loadGame } from "knockon/bots/node";
import { type Model, mismatch, readModel } from "../../bots/model/format.ts";
import { equal, quote } from "../../core/internal.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { rulesIn } from "../../node/load-game.ts";
import { modelFileOf } from "../../node/model-file.ts";
import { MAX_MATCHES } from "../arena/arena.ts";
import { badSetting, SEED, whole } from "../settings.ts";
import { variantsOf } from "../variants.ts";
import { OutFile } from "./out-file.ts";
import type { Survey } from "./tasks.ts";
import type { TrainOptions } from "./train.ts";

const MINUTES = 5;
/** A week. */
const MAX_MINUTES = 10_080;
/** Unasked, a model is trained for no more seats than this. */
const MOST_SEATS = 6;
/** A new model is surveyed with each. */
const MOST_OPTION_SETS = 64;

export interface Request extends LoadedGame {
  readonly games: number | undefined;
  /** Infinite for a run that only `games` ends. */
  readonly limitMs: number;
  readonly file: OutFile;
  /** The model to go on from, if any. Otherwise `survey` makes one. */
  readonly earlier: Model | null;
  readonly survey: Survey;
  /** The commands that make the model. They leave out all that does not change it, such as paths and workers. */
  readonly command: string;
}

export async function readRequest(options: TrainOptions): Promise<Request> {
  const { games, minutes = games === undefined ? MINUTES : undefined, seed = SEED } = options;
  if (games !== undefined) whole("games", games, 1, MAX_MATCHES);
  if (minutes !== undefined && !(minutes > 0 && minutes <= MAX_MINUTES))
    badSetting(`minutes must be above 0 and at most ${MAX_MINUTES}, not ${quote(minutes)}.`);
  const name = pathOf(options.game);
  // `loadGame` would warn of a model beside the file that is for earlier rules, which is what this run may replace.
  const { game, source } = isCodeFile(name)
    ? { game: await rulesIn(name), source: resolve(name) }
    : await loadGame(name);
  const named = options.seats === undefined ? undefined : checkSeats(game, options.seats);
  const seats = named ?? allSeats(game);
  const sets = optionSets(options, seats);
  const file = await OutFile.open(
    pathOf(options.out ?? (isAbsolute(source) ? modelFileOf(name) : `${game.id}.model.json`)),
  );
  const earlier = options.fresh || file.found === null ? null : modelToResume(file, game, named, sets);
  const command = commandOf(source, { ...options, minutes, seats: named });
  return {
    game,
    source,
    games,
    limitMs: (minutes ?? Number.POSITIVE_INFINITY) * 60_000,
    file,
    earlier,
    survey: { seats, candidates: !named, options: sets ?? [{}], seed },
    command: earlier?.header.training.command ? `${earlier.header.training.command} && ${command}` : command,
  };
}

const pathOf = (name: string | URL): string => (name instanceof URL ? fileURLToPath(name) : name);

function checkSeats({ id, seats: { min, max } }: Game, given: number | readonly number[]): number[] {
  const counts = [given].flat().map((count) => whole(`For ${id}, seats`, count, min, max));
  if (counts.length === 0) badSetting("seats must hold at least one number.");
  return [...new Set(counts)].sort((a, b) => a - b);
}

function allSeats({ seats: { min, max } }: Game): number[] {
  return Array.from({ length: Math.max(min, Math.min(max, MOST_SEATS)) - min + 1 }, (_, place) => min + place);
}

/** The options that self-play takes in turn, if any were asked for. */
function optionSets({ options, vary, eachSeat }: TrainOptions, seats: readonly number[]): unknown[] | undefined {
  if (options === undefined && !vary && !eachSeat) return undefined;
  if (eachSeat && seats.length > 1)
    badSetting("An option for each seat needs one number of seats. Name it with --seats.");
  const sets = [options]
    .flat()
    .flatMap((set) => variantsOf({ options: set, vary, eachSeat }, seats[0]).map((variant) => variant.options));
  if (sets.length === 0) badSetting("A list of options must hold at least one set.");
  if (sets.length > MOST_OPTION_SETS)
    badSetting(`The options combine in ${sets.length} ways, and the limit for a model is ${MOST_OPTION_SETS}.`);
  return sets;
}

/** The model in the file, if it suits the game and whatever seats and options were asked for. */
function modelToResume(file: OutFile, game: Game, seats: number[] | undefined, sets: unknown[] | undefined): Model {
  const advice = "Name another file, or start afresh with --fresh.";
  let model: Model;
  try {
    model = readModel(file.found, file.path);
  } catch (error) {
    throw error instanceof KnockonError ? new KnockonError(error.code, `${error.message} ${advice}`) : error;
  }
  const refuse = (cause: string): never => {
    throw new KnockonError("wrong-model", `${file.path}: ${cause.replace(/\.?$/, ".")} ${advice}`);
  };
  const { header } = model;
  const difference = mismatch(model, game);
  if (difference) refuse(difference);
  if (seats && !equal(seats, header.seats)) refuse(`it was trained with --seats ${header.seats.join(",")}`);
  if (sets && !equal(sets, header.options))
    refuse(`it was trained with the options ${header.options.map((set) => JSON.stringify(set)).join(", ")}`);
  return model;
}

const shellWord = (text: string): string => (/^[\w.,/=+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function commandOf(source: string, { games, minutes, seed, seats, options, vary, eachSeat }: TrainOptions): string {
  const varied = (flag: string, values: TrainOptions["vary"] = {}): [string, string][] =>
    Object.entries(values).map(([name, list]) => [flag, `${name}=${JSON.stringify(list)}`]);
  const flags: [string, unknown][] = [
    games === undefined ? ["minutes", minutes] : ["games", games],
    ["seed", seed],
    ["seats", seats],
    ["options", JSON.stringify(options)],
    ...varied("vary", vary),
    ...varied("each-seat", eachSeat),
  ];
  const words = flags.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, `${value}`]));
  return ["knockon", "train", basename(source), ...words].map(shellWord).join(" ");
}
