// Turns the settings of a run into a `Plan`, from which any machine can play any of its matches.

import { fileURLToPath } from "node:url";
import { type Game, start, unwrap } from "knockon";
import type { LoadedGame } from "knockon/bots/node";
import { checkBudget } from "../../bots/budget.ts";
import { isCooperative, quote } from "../../core/internal.ts";
import { badSetting, MAX_ACTIONS, SEED, whole } from "../settings.ts";
import { type Variation, variantsOf } from "../variants.ts";
import { engineFingerprint, fingerprint, hardModelFingerprint } from "./fingerprint.ts";
import { identifyBot } from "./identify.ts";

const MAX_BOTS = 64;

/** What decides how each match goes, apart from the rules and the bots. */
export interface PlaySettings extends Variation {
  /** By default one for each bot, as far as the game allows. */
  readonly seats?: number | undefined;
  readonly seed?: string | undefined;
  /** Each bot's budget for an action. With both, bots count iterations and the time is a hard limit. */
  readonly timeMs?: number | undefined;
  readonly iterations?: number | undefined;
  /** How many actions at the start of a match are random, and the same throughout a set. */
  readonly opening?: number | undefined;
  /** A match that reaches this many actions is stopped, and counts as a draw. */
  readonly maxActions?: number | undefined;
}

export interface Entrant {
  readonly id: string;
  /** Tells it from the other entrants: its id, with its own budget or its number if need be. */
  readonly name: string;
  readonly fingerprint: string;
  readonly timeMs?: number | undefined;
  readonly iterations?: number | undefined;
}

/** The code that a run needs, by its fingerprints. A worker must have the same. */
export interface Code {
  readonly engine: string;
  readonly game: { readonly id: string; readonly version: number; readonly fingerprint: string };
  readonly bots: readonly Entrant[];
  /** The fingerprint of the model that `hard` plays with, if that lies beside the game. */
  readonly model?: string | null;
}

/** All that match number n follows from. It is JSON, and names no file, so it is the same on every machine. */
export interface Plan extends Code, Variation {
  readonly seats: number;
  /** No seat has a rival, so each bot plays every seat of matches of its own. */
  readonly cooperative: boolean;
  readonly seed: string;
  readonly opening: number;
  readonly maxActions: number;
  /** Whether results carry their records. */
  readonly records: boolean;
  /** For an analysis, the fields that it was told to follow. Otherwise null, and nothing is measured. */
  readonly track: readonly string[] | null;
}

/** Where this machine has a plan's game and bots. */
export interface Sources {
  readonly game: string;
  readonly bots: readonly string[];
}

export interface Prepared {
  readonly game: Game;
  readonly plan: Plan;
  readonly sources: Sources;
}

/** Checks everything that can be checked before the first match. */
export async function prepare(
  loaded: LoadedGame,
  names: readonly (string | URL)[],
  settings: PlaySettings,
  { records = false, track = null }: Partial<Pick<Plan, "records" | "track">> = {},
): Promise<Prepared> {
  if (!Array.isArray(names) || names.length < 1 || names.length > MAX_BOTS)
    badSetting(`Name from 1 to ${MAX_BOTS} bots.`);
  const { game } = loaded;
  const { min, max } = game.seats;
  const { seats = Math.max(min, Math.min(max, names.length)), seed = SEED, opening = 0 } = settings;
  const { options = {}, vary = {}, eachSeat = {}, maxActions = MAX_ACTIONS } = settings;
  whole(`For ${game.id}, seats`, seats, min, max);
  for (const variant of variantsOf(settings, seats)) unwrap(start(game, { seats, seed, options: variant.options }));

  const bots: Entrant[] = [];
  const sources: string[] = [];
  for (const given of names) {
    const { path, suffix, budget } = parseEntrant(given instanceof URL ? fileURLToPath(given) : given, settings);
    const { id, source } = await identifyBot(path, loaded, seats);
    bots.push({ id, name: id + suffix, fingerprint: await fingerprint(source), ...budget });
    sources.push(source);
  }
  const plan: Plan = {
    engine: engineFingerprint(),
    game: { id: game.id, version: game.version, fingerprint: await fingerprint(loaded.source) },
    bots: bots.map((bot, place) =>
      bots.some((other) => other !== bot && other.name === bot.name)
        ? { ...bot, name: `${bot.name} #${place + 1}` }
        : bot,
    ),
    model: hardModelFingerprint({ game: loaded.source, bots: sources }),
    seats,
    cooperative: isCooperative(game, seats),
    seed,
    options,
    vary,
    eachSeat,
    opening: whole("opening", opening, 0, 1_000_000),
    maxActions: whole("maxActions", maxActions, 1, 1_000_000),
    records,
    track,
  };
  return { game, plan, sources: { game: loaded.source, bots: sources } };
}

/** "mcts@400" has a budget of its own of 400 iterations, and "mcts@50ms" one of 50 milliseconds. */
function parseEntrant(name: string, { timeMs, iterations }: PlaySettings) {
  if (typeof name !== "string") badSetting(`A bot is named by its id or its file, not by ${quote(name)}.`);
  const [, path = name, suffix = "", amount, unit] = /^(.+)(@(\d+)(ms)?)$/i.exec(name) ?? [];
  let budget: Pick<Entrant, "timeMs" | "iterations"> = { timeMs, iterations };
  if (amount !== undefined) {
    budget = unit
      ? { timeMs: +amount }
      : { timeMs: iterations === undefined ? undefined : timeMs, iterations: +amount };
  } else if (timeMs === undefined && iterations === undefined) budget = { timeMs: 100 };
  checkBudget(budget);
  return { path, suffix, budget };
}

/** What differs between two plans, in words for a message, or undefined if nothing does. */
export function differenceOf(was: Plan, is: Plan): string | undefined {
  const names: Partial<Record<keyof Plan, string>> = {
    engine: "another build of Knockon",
    game: "other rules",
    bots: "other bots or budgets",
    model: "another model beside the game",
    seats: "another number of seats",
    seed: "another seed",
    opening: "another opening",
    maxActions: "another limit on actions",
    records: was.records ? "records saved" : "no records saved",
    track: "other things measured",
  };
  const keys = Object.keys(is) as (keyof Plan)[];
  const key = keys.find((field) => JSON.stringify(was[field]) !== JSON.stringify(is[field]));
  return key && (names[key] ?? "other options");
}
