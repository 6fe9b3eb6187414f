// Walks a form one small decision at a time, so that no input is built before it is chosen. A prompt with many answers
// is split: a subset into its size and then each item, and a wide range of numbers into narrower ranges.

import { type Action, type Game, type Match, type Prompt, promptFor, type Seat, unwrap } from "knockon";
import { hashJson, hashText } from "../search/hash.ts";

/** The most numbers that one decision chooses among, and the parts into which a wider range is cut. */
const MAX_NUMBERS = 16;
const RANGES = 8;

/** An action whose form is not filled in yet. */
export interface Draft {
  readonly type: string;
  /** One for each prompt that has been answered. */
  readonly answers: readonly unknown[];
  /** How far the next prompt has been answered, if it takes several decisions. */
  readonly partial: Subset | Range | null;
  /** A hash of the last decision alone, which is the same wherever in the form's walk that decision is taken. */
  readonly key: number;
  /** Whether that decision was an item of a subset. */
  readonly isItem: boolean;
}

/** One ply of a search. */
export type Move = Action | Draft;

interface Subset {
  readonly kind: "subset";
  readonly ordered: boolean;
  /** The distinct items, each with how many of it there are. */
  readonly items: readonly { readonly value: unknown; readonly key: number; readonly copies: number }[];
  readonly size: number;
  /** Places in `items`. */
  readonly picked: readonly number[];
}

/** The numbers `min + step × n`, for n from `first` to `last`. */
interface Range {
  readonly kind: "range";
  readonly min: number;
  readonly step: number;
  readonly first: number;
  readonly last: number;
  readonly field: number;
}

export const isDraft = (move: Move): move is Draft => "answers" in move;

export const draftOf = (type: string): Draft => ({
  type,
  answers: [],
  partial: null,
  key: hashText(0, type) >> 2,
  isItem: false,
});

/**
 * What follows a draft: the finished action, or the drafts that its next decision leads to. None means that the rules
 * refuse it. A subset's items may be picked in any order, unless `once` asks for a single way to each input.
 */
export function extend(game: Game, match: Match, seat: Seat, draft: Draft, once = false): Action | Draft[] {
  const { type, answers, partial } = draft;
  let next: Draft[];
  if (partial !== null) next = partial.kind === "range" ? narrow(draft, partial) : addItem(draft, partial, once);
  else {
    const asked = promptFor(game, match, seat, type, answers as unknown[]);
    if (!asked.ok) {
      if (asked.error.code === "illegal-action") return [];
      return unwrap(asked);
    }
    if (asked.value.action) return asked.value.action;
    next = begin(draft, asked.value.prompt);
  }
  return next.length === 1 ? extend(game, match, seat, next[0], once) : next;
}

/** Every action that a draft can become, once each, without holding them all. */
export function* completions(game: Game, match: Match, seat: Seat, draft: Draft): Generator<Action> {
  const next = extend(game, match, seat, draft, true);
  if (Array.isArray(next)) for (const each of next) yield* completions(game, match, seat, each);
  else yield next;
}

function answered({ type, answers }: Draft, answer: unknown, key: number, isItem = false): Draft {
  return { type, answers: [...answers, answer], partial: null, key, isItem };
}

const keyOf = (field: number, decision: unknown): number => hashJson(field, decision) >> 2;

function begin(draft: Draft, prompt: Prompt): Draft[] {
  const field = hashText(draft.answers.length, draft.type);
  if (prompt.kind === "number") {
    const { min, max, step } = prompt;
    return narrow(draft, { kind: "range", min, step, first: 0, last: Math.floor((max - min) / step + 1e-9), field });
  }
  if (prompt.kind !== "some") {
    const options = prompt.kind === "one" ? prompt.options : prompt.suggest;
    return options.map((option) => answered(draft, option, keyOf(field, option)));
  }
  const distinct = new Map<string, { value: unknown; key: number; copies: number }>();
  for (const value of prompt.options) {
    const text = JSON.stringify(value);
    const item = distinct.get(text) ?? { value, key: keyOf(field, value), copies: 0 };
    item.copies++;
    distinct.set(text, item);
  }
  const items = [...distinct.values()];
  const drafts: Draft[] = [];
  for (let size = prompt.min; size <= Math.min(prompt.max, prompt.options.length); size++) {
    const subset: Subset = { kind: "subset", ordered: prompt.ordered, items, size, picked: [] };
    drafts.push(withSubset(draft, subset, keyOf(field + 1, size)));
  }
  return drafts;
}

function withSubset(draft: Draft, subset: Subset, key: number): Draft {
  const { items, size, picked } = subset;
  const isItem = picked.length > 0;
  if (picked.length < size) return { type: draft.type, answers: draft.answers, partial: subset, key, isItem };
  const values = picked.map((place) => items[place].value);
  return answered(draft, values, key, isItem);
}

function addItem(draft: Draft, subset: Subset, once: boolean): Draft[] {
  const { ordered, items, size, picked } = subset;
  const left = items.map(({ copies }) => copies);
  for (const place of picked) left[place]--;
  const ascending = once && !ordered;
  const from = ascending ? (picked.at(-1) ?? 0) : 0;
  let available = left.reduce((sum, copies, place) => (place < from ? sum : sum + copies), 0);
  const drafts: Draft[] = [];
  for (let place = from; place < items.length && available >= size - picked.length; place++) {
    if (left[place] === 0) continue;
    const next: Subset = { kind: "subset", ordered, items, size, picked: [...picked, place] };
    drafts.push(withSubset(draft, next, items[place].key ^ (ordered ? picked.length : 0)));
    if (ascending) available -= left[place];
  }
  return drafts;
}

function narrow(draft: Draft, range: Range): Draft[] {
  const { min, step, first, last, field } = range;
  const count = last - first + 1;
  const parts = count <= MAX_NUMBERS ? count : RANGES;
  return Array.from({ length: parts }, (_, part) => {
    const from = first + Math.floor((part * count) / parts);
    const to = first + Math.floor(((part + 1) * count) / parts) - 1;
    const key = keyOf(field, [from, to]);
    if (from < to) return { ...draft, partial: { ...range, first: from, last: to }, key, isItem: false };
    return answered(draft, min + step * from, key);
  });
}
