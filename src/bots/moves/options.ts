// What a seat can do, with its forms left unlisted.

import { type Action, type Game, type Match, openActions, type Random, type Seat, type Simulation } from "knockon";
import { listUpTo } from "../../core/internal.ts";
import type { Turn } from "../bot.ts";
import type { SearchContext } from "../search/context.ts";
import { draftOf, type Move } from "./draft.ts";
import { FormSampler } from "./sampler.ts";

/** The answer of a bot that was asked out of turn and does nothing. It never reaches the rules. */
export const DECLINE: Action = Object.freeze({ type: "@decline", input: null });

export interface Options {
  /** The actions whose rules list their inputs. */
  readonly listed: readonly Action[];
  /** The types of action whose input is a form. */
  readonly forms: readonly string[];
}

/** A seat's options in a match, of these types or of all. */
export function optionsIn(game: Game, match: Match, seat: Seat, types?: readonly string[]): Options {
  const open = openActions(game, match, seat).filter(({ type }) => types?.includes(type) ?? true);
  const typesOf = (forms: boolean): string[] => open.filter(({ form }) => form === forms).map(({ type }) => type);
  const plain = typesOf(false);
  return { listed: plain.length > 0 ? listUpTo(game, match, seat, Infinity, plain).actions : [], forms: typesOf(true) };
}

/** Kept apart from the turn, so that a copy with another `legal`, which a bot may hand to another, has only that list. */
const unlisted = new WeakMap<Turn, () => Options | null>();

export function setOptions(turn: Turn, options: () => Options | null): void {
  unlisted.set(turn, options);
}

/** A turn's options, declining included. */
export function optionsOf(turn: Turn): Options {
  const { listed, forms } = unlisted.get(turn)?.() ?? { listed: turn.legal, forms: [] };
  return { listed: turn.decline ? [DECLINE, ...listed] : listed, forms };
}

/** The first ply of each of a seat's actions: the action itself or, for a form, an empty draft. */
export function movesIn({ game, traits }: SearchContext, world: Simulation, seat: Seat): Move[] {
  if (!traits.forms) return world.legalActions(seat);
  const { listed, forms } = optionsIn(game, world.match, seat);
  return [...listed, ...forms.map(draftOf)];
}

/**
 * Whole actions, for a search that cannot judge half of one. Forms give all their inputs if there are at most `most`,
 * and otherwise `drawn` at random.
 */
export function wholeActions(
  game: Game,
  match: Match,
  seat: Seat,
  { listed, forms }: Options,
  { most, drawn, random }: { most: number; drawn: number; random: Random },
): { actions: Action[]; complete: boolean } {
  if (forms.length === 0) return { actions: listed.slice(), complete: true };
  const { actions, count } = listUpTo(game, match, seat, most, forms, false);
  if (count <= most) return { actions: [...listed, ...actions], complete: true };
  const sampler = new FormSampler(game, random);
  const some = Array.from({ length: drawn }, (_, n) => sampler.complete(match, seat, draftOf(forms[n % forms.length])));
  const found = some.filter((action) => action !== null);
  // Where `refuse` turns down nearly every input, the first few in order are better than none.
  return { actions: [...listed, ...(found.length > 0 ? found : actions.slice(0, drawn))], complete: false };
}

/** One of the options at random, with a form as likely as one listed action. Null if they hold no action. */
export function randomOption(
  game: Game,
  match: () => Match,
  seat: Seat,
  options: Options,
  random: Random,
): Action | null {
  const { listed, forms } = options;
  if (listed.length + forms.length === 0) return null;
  const place = random.int(listed.length + forms.length);
  if (place < listed.length) return listed[place];
  const world = match();
  const type = forms[place - listed.length];
  const drawn = new FormSampler(game, random).complete(world, seat, draftOf(type));
  return (
    drawn ??
    listUpTo(game, world, seat, 1, [type]).actions[0] ??
    randomOption(game, () => world, seat, { listed, forms: forms.filter((other) => other !== type) }, random)
  );
}

/** Takes an action in a simulation, or declines to. */
export function play(world: Simulation, action: Action, seat: Seat): void {
  if (action !== DECLINE) world.apply(action, seat);
}

/** The one action of a seat that has no choice. */
export function soleAction({ listed, forms }: Options): Action | null {
  return listed.length === 1 && forms.length === 0 ? listed[0] : null;
}
