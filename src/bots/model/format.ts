// A trained model, and its file: JSON with a header that people can read, and the weights as base64, a byte each.

import { type Game, KnockonError } from "knockon";
import { isObject, keyOf, quote } from "../../core/internal.ts";
import { hashText } from "../search/hash.ts";
import type { Shapes } from "./features/shape.ts";
import { VALUE_START } from "./network.ts";
import type { Scales } from "./standings.ts";

// Node and every browser have these, but this folder is compiled without the types of either.
declare const atob: (base64: string) => string;
declare const btoa: (bytes: string) => string;

const FORMAT = "knockon-model";
/** Raise it when the weights' layout, the features or their hashes change, and keep a reader for the old one. */
const VERSION = 1;
/** The weights are scaled in blocks of this many, by the largest of each. */
const BLOCK = 4096;
/** This byte is followed by a count of weights that are 0. Any other is one weight, from -127 to 127. */
const ZEROS = 128;

export interface Training {
  games: number;
  seconds: number;
  command?: string;
  curve: { games: number; seconds: number; strength: number }[];
}

export interface ModelHeader {
  readonly game: string;
  readonly version: number;
  readonly seats: readonly number[];
  /** The sets of options that self-play takes in turn. Null is the defaults. */
  readonly options: readonly unknown[];
  /** The game's types of action, and whether it has `features`: a change to either makes it another game. */
  readonly actions: readonly string[];
  readonly hasFeatures: boolean;
  /** Whether self-play can try each action on the match itself, which needs one seat at a time and no secrets. */
  readonly looksAhead: boolean;
  /** Whether any action in the survey involved chance. */
  readonly hasChance: boolean;
  /** How many actions a match may take in self-play. */
  readonly maxActions: number;
  /** The view's fields that no match has changed, with the values that they had: the options, as the view shows them. */
  readonly settings: readonly (readonly [key: string, values: readonly unknown[]])[];
  readonly scales: Scales;
  readonly shapes: Shapes;
  /** How many wide weights the value has: a power of 2. */
  readonly valueWeights: number;
  /** How many matches it has learnt from. */
  readonly experience: number;
  /** How far its value moves from one decision to the next, on average. A search takes its scale from this. */
  readonly volatility: number;
  readonly training: Training;
}

export interface Model {
  readonly header: ModelHeader;
  /** The network's weights. While it trains, the optimiser's sums follow them. */
  readonly weights: Float32Array;
}

export const weightCount = ({ valueWeights }: ModelHeader): number => VALUE_START + valueWeights;

/** `keyOf` sorts the keys, as some tools do to any JSON that they save, so that this does not count as damage. */
const checksumOf = (header: unknown, steps: unknown, weights: string): string =>
  (hashText(hashText(0, keyOf([header, steps]) as string), weights) >>> 0).toString(16);

export function writeModel({ header, weights }: Model): string {
  const steps: number[] = [];
  const parts: string[] = [];
  for (let from = 0; from < weightCount(header); from += BLOCK) {
    const block = weights.subarray(from, Math.min(from + BLOCK, weightCount(header)));
    const largest = block.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
    // Rounding the square root keeps the many small weights more exact than the few large ones.
    const step = Number((Math.sqrt(largest) / 126).toPrecision(3));
    steps.push(step);
    parts.push(pack(block.map((weight) => Math.sign(weight) * Math.round(Math.sqrt(Math.abs(weight)) / (step || 1)))));
  }
  const text = btoa(parts.join(""));
  const { shapes, training, ...brief } = header;
  const ordered = { ...brief, training, shapes };
  const line = ([key, value]: [string, unknown]): string => `"${key}": ${JSON.stringify(value)}`;
  const file = { format: FORMAT, formatVersion: VERSION, checksum: checksumOf(ordered, steps, text) };
  const lines = [
    ...Object.entries(file).map(line),
    `"header": {\n    ${Object.entries(ordered).map(line).join(",\n    ")}\n  }`,
    ...Object.entries({ steps, weights: text }).map(line),
  ];
  return `{\n  ${lines.join(",\n  ")}\n}\n`;
}

function pack(levels: Float32Array): string {
  const bytes: number[] = [];
  for (let at = 0; at < levels.length; ) {
    let run = 0;
    while (run < 255 && levels[at + run] === 0) run++;
    if (run > 2) bytes.push(ZEROS, run);
    else bytes.push(levels[at] & 255);
    at += run > 2 ? run : 1;
  }
  return String.fromCharCode(...bytes);
}

export const isModelFile = (json: unknown): boolean => isObject(json) && json.format === FORMAT;

/** Reads a parsed model file. `place` names it in errors. */
export function readModel(json: unknown, place: string): Model {
  const refuse = (why: string): KnockonError => new KnockonError("bad-model", `${place} ${why}`);
  if (!isModelFile(json)) throw refuse(`is not a trained model: it lacks "format": "${FORMAT}".`);
  const { formatVersion, checksum, header, steps, weights: text } = json as Record<string, unknown>;
  if (typeof formatVersion === "number" && formatVersion > VERSION)
    throw refuse(
      `is a model of format ${quote(formatVersion)}, and this Knockon reads format ${VERSION}. Upgrade Knockon.`,
    );
  const isWhole = formatVersion === VERSION && isObject(header) && Array.isArray(steps) && typeof text === "string";
  if (!isWhole || checksum !== checksumOf(header, steps, text))
    throw refuse("is damaged: it has been changed since it was written. Restore it, or train it again.");
  const model = { header: header as unknown as ModelHeader, weights: new Float32Array(weightCount(header as never)) };
  const bytes = atob(text);
  for (let at = 0, weight = 0; at < bytes.length; at++) {
    const byte = bytes.charCodeAt(at);
    if (byte === ZEROS) weight += bytes.charCodeAt(++at);
    else {
      const root = ((byte << 24) >> 24) * steps[Math.floor(weight / BLOCK)];
      model.weights[weight++] = root * Math.abs(root);
    }
  }
  return model;
}

/** Why a model is not for a game's rules, or for that many seats. Null if it is. */
export function mismatch({ header }: Model, game: Game, seats?: number): string | null {
  if (header.game !== game.id) return `it was trained on ${quote(header.game)}, not on ${quote(game.id)}`;
  if (header.version !== game.version)
    return `it was trained on version ${header.version} of ${game.id}, and these rules are version ${game.version}`;
  const types = Object.keys(game.actions);
  const added = types.find((type) => !header.actions.includes(type));
  const removed = header.actions.find((type) => !types.includes(type));
  if (added !== undefined) return `it was trained on rules without the action ${quote(added)}`;
  if (removed !== undefined) return `it was trained on rules with the action ${quote(removed)}`;
  if (header.hasFeatures !== (game.features !== undefined))
    return `it was trained on rules ${header.hasFeatures ? "with" : "without"} features`;
  if (seats !== undefined && !header.seats.includes(seats))
    return `it was trained for ${header.seats.join(" or ")} seats, not for ${seats}`;
  return null;
}
