// The forms that choose among items: `one` and `some`.
import type { Prompt, Random } from "knockon";
import { type Checked, distinct, equal, isObject, keyOf, misuse, quote } from "../../core/internal.ts";
import { BaseForm } from "./base.ts";

export interface ItemWords<Item = unknown> {
  /** The question, as the player reads it. */
  readonly prompt?: string;
  /** Words for an item. */
  label?(item: Item): string;
}

export interface SomeOptions<Item = unknown> extends ItemWords<Item> {
  /** 0 by default. */
  readonly min?: number;
  /** By default all the items. */
  readonly max?: number;
  /** Whether the order in which they are chosen matters. */
  readonly ordered?: boolean;
}

function checkItems(items: readonly unknown[], form: string): readonly unknown[] {
  return Array.isArray(items) ? items : misuse(`form.${form} needs a list of items, and got ${quote(items)}.`);
}

function wordsFor({ prompt, label }: ItemWords, options: readonly unknown[]): { text?: string; labels?: string[] } {
  return {
    ...(prompt !== undefined && { text: prompt }),
    ...(label && { labels: options.map((item) => label(item)) }),
  };
}

/** The place of the first item from `start` on that equals `value`, or -1. */
function placeOf(items: readonly unknown[], value: unknown, start = 0): number {
  if (!isObject(value)) return items.indexOf(value, start);
  for (let place = start; place < items.length; place++) if (equal(items[place], value)) return place;
  return -1;
}

const notAnOption = (value: unknown): Checked => ({ reason: `${quote(value)} is not one of the options.` });

export class OneForm extends BaseForm {
  readonly kind = "one";
  readonly items: readonly unknown[];
  private readonly words: ItemWords;
  private distinctItems: unknown[] | undefined = undefined;

  constructor(items: readonly unknown[], words: ItemWords) {
    super();
    this.items = checkItems(items, "one");
    this.words = words;
  }

  /** The same form with only the items that pass a test. */
  where(passes: (item: unknown) => boolean): OneForm {
    return new OneForm(distinct(this.items).filter(passes), this.words);
  }

  check(input: unknown): Checked {
    const place = placeOf(this.items, input);
    return place < 0 ? notAnOption(input) : { value: this.items[place] };
  }

  isEmpty(): boolean {
    return this.items.length === 0;
  }

  private values(): unknown[] {
    this.distinctItems ??= distinct(this.items);
    return this.distinctItems;
  }

  some(test: (input: unknown) => boolean): boolean {
    return this.values().some(test);
  }

  count(): number {
    return this.values().length;
  }

  pick(random: Random): unknown {
    return this.isEmpty() ? undefined : random.pick(this.items);
  }

  walk(answers: unknown[], path: readonly string[]): Checked | { prompt: Prompt } {
    if (answers.length > 0) return this.check(answers.shift());
    const options = this.values();
    return { prompt: { kind: "one", path, options, ...wordsFor(this.words, options) } };
  }
}

export class SomeForm extends BaseForm {
  readonly kind = "some";
  private readonly items: readonly unknown[];
  private readonly options: SomeOptions;
  private readonly min: number;
  private readonly max: number;

  constructor(items: readonly unknown[], options: SomeOptions) {
    super();
    const { min = 0, max = Number.POSITIVE_INFINITY } = options;
    this.items = checkItems(items, "some");
    if (!Number.isInteger(min) || !(Number.isInteger(max) || max === Number.POSITIVE_INFINITY)) {
      misuse(`form.some needs whole numbers for min and max, and got ${min} and ${max}.`);
    }
    this.options = options;
    this.min = Math.max(min, 0);
    this.max = Math.min(max, items.length);
  }

  check(input: unknown): Checked {
    const { items, min, max } = this;
    if (!Array.isArray(input)) return { reason: `A list is needed, not ${quote(input)}.` };
    if (input.length < min || input.length > max) {
      return { reason: `Choose ${min === max ? `exactly ${min}` : `from ${min} to ${max}`}, not ${input.length}.` };
    }
    const taken = new Set<number>();
    for (const value of input) {
      let place = placeOf(items, value);
      if (place < 0) return notAnOption(value);
      while (taken.has(place)) place = placeOf(items, value, place + 1);
      if (place < 0) {
        return { reason: `${this.options.label?.(value) ?? quote(value)} is chosen more often than it is there.` };
      }
      taken.add(place);
    }
    return { value: this.itemsAt([...taken]) };
  }

  private itemsAt(places: number[]): unknown[] {
    return (this.options.ordered ? places : places.toSorted((a, b) => a - b)).map((place) => this.items[place]);
  }

  isEmpty(): boolean {
    return this.min > this.max;
  }

  /** The places of each set of equal items. */
  private groups(): number[][] {
    const groups = new Map<unknown, number[]>();
    for (const [place, item] of this.items.entries()) {
      const key = keyOf(item);
      if (!groups.get(key)?.push(place)) groups.set(key, [place]);
    }
    return [...groups.values()];
  }

  /** The shortest lists first. Of equal items, the first are taken, so no list comes twice. */
  some(test: (input: unknown) => boolean): boolean {
    const groups = this.groups();
    const used = groups.map(() => 0);
    const chosen: number[] = [];
    const { ordered } = this.options;
    // How many items the groups after each one have.
    let left = this.items.length;
    const after = groups.map((group) => (left -= group.length));
    const extend = (size: number, from: number): boolean => {
      if (chosen.length === size) return test(this.itemsAt(chosen));
      for (let g = ordered ? 0 : from; g < groups.length; g++) {
        if (!ordered && groups[g].length - used[g] + after[g] < size - chosen.length) return false;
        if (used[g] === groups[g].length) continue;
        chosen.push(groups[g][used[g]++]);
        if (extend(size, g)) return true;
        chosen.pop();
        used[g]--;
      }
      return false;
    };
    for (let size = this.min; size <= this.max; size++) if (extend(size, 0)) return true;
    return false;
  }

  count(): number {
    // `ways[size]` counts the lists of that size from the groups so far.
    let ways = [1];
    for (const { length } of this.groups()) {
      const next: number[] = [];
      for (const [size, count] of ways.entries()) {
        // In an ordered list, the `added` equal items may stand at any of its places.
        for (let added = 0, placings = 1; added <= length && size + added <= this.max; added++) {
          next[size + added] = (next[size + added] ?? 0) + count * placings;
          if (this.options.ordered) placings = (placings * (size + added + 1)) / (added + 1);
        }
      }
      ways = next;
    }
    return ways.slice(this.min).reduce((sum, count) => sum + count, 0);
  }

  /** Each size is as likely, so that "none" and "all" come up in playouts too. */
  pick(random: Random): unknown {
    if (this.isEmpty()) return undefined;
    const size = this.min + random.int(this.max - this.min + 1);
    const rest = this.items.slice();
    const chosen: unknown[] = [];
    while (chosen.length < size) {
      const place = random.int(rest.length);
      chosen.push(rest[place]);
      rest[place] = rest[rest.length - 1];
      rest.pop();
    }
    return (this.check(chosen) as { value: unknown }).value;
  }

  walk(answers: unknown[], path: readonly string[]): Checked | { prompt: Prompt } {
    if (answers.length > 0) return this.check(answers.shift());
    const { items: options, min, max } = this;
    const ordered = !!this.options.ordered;
    return { prompt: { kind: "some", path, options, min, max, ordered, ...wordsFor(this.options, options) } };
  }
}
