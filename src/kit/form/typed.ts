// The forms whose answer is typed in: `number` and `text`.
import type { Prompt, Random } from "knockon";
import { type Checked, distinct, misuse, quote } from "../../core/internal.ts";
import { BaseForm } from "./base.ts";

export interface NumberOptions {
  readonly min: number;
  readonly max: number;
  /** 1 by default. The steps count from `min`. */
  readonly step?: number;
  readonly prompt?: string;
}

export interface TextOptions {
  /** Lengths count Unicode code points. */
  readonly maxLength: number;
  /** 1 by default, and then text that is all spaces is refused too. */
  readonly minLength?: number;
  /** The only texts that bots and `legalActions` know. */
  readonly suggest?: readonly string[];
  readonly prompt?: string;
}

/** How far from a step a number may be, as a share of one step, and still count as on it. */
const TOLERANCE = 1e-9;

const textOf = ({ prompt }: { prompt?: string }): { text?: string } => (prompt === undefined ? {} : { text: prompt });

export class NumberForm extends BaseForm {
  readonly kind = "number";
  private readonly options: NumberOptions;
  private readonly step: number;
  private readonly size: number;

  constructor(options: NumberOptions) {
    super();
    const { min, max, step = 1 } = options;
    this.options = options;
    this.step = step;
    this.size = Math.max(0, Math.floor((max - min) / step + TOLERANCE) + 1);
    if (![min, max, step].every(Number.isFinite) || step <= 0 || this.size > 2 ** 53) {
      misuse(`form.number needs a finite min and max and a step above 0, and got ${min}, ${max} and ${step}.`);
    }
  }

  /** Rounded, so that three steps of 0.1 are 0.3. */
  private at(place: number): number {
    const { min } = this.options;
    const value = min + place * this.step;
    if (Number.isInteger(value)) return value + 0;
    return Math.abs(value) < this.step * TOLERANCE ? 0 : Number(value.toPrecision(12));
  }

  check(input: unknown): Checked {
    if (typeof input !== "number") return { reason: `A number is needed, not ${quote(input)}.` };
    const steps = (input - this.options.min) / this.step;
    const place = Math.round(steps);
    if (!(steps > -TOLERANCE && steps - (this.size - 1) < TOLERANCE)) {
      return { reason: `The number must be from ${this.at(0)} to ${this.at(this.size - 1)}, not ${input}.` };
    }
    if (input === this.at(place) || Math.abs(steps - place) < TOLERANCE) return { value: this.at(place) };
    return { reason: `The number must go from ${this.at(0)} in steps of ${this.step}, and ${input} does not.` };
  }

  isEmpty(): boolean {
    return this.size === 0;
  }

  some(test: (input: unknown) => boolean): boolean {
    for (let place = 0; place < this.size; place++) if (test(this.at(place))) return true;
    return false;
  }

  count(): number {
    return this.size;
  }

  pick(random: Random): unknown {
    if (this.isEmpty()) return undefined;
    return this.at(this.size <= 2 ** 32 ? random.int(this.size) : Math.floor(random.next() * this.size));
  }

  walk(answers: unknown[], path: readonly string[]): Checked | { prompt: Prompt } {
    if (answers.length > 0) return this.check(answers.shift());
    const range = { min: this.at(0), max: this.at(this.size - 1), step: this.step };
    return { prompt: { kind: "number", path, ...range, ...textOf(this.options) } };
  }
}

/** Control characters, line and paragraph separators, halves of a surrogate pair, and overrides of the text's direction. */
const NOT_ONE_LINE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;

export class TextForm extends BaseForm {
  readonly kind = "text";
  private readonly options: TextOptions;
  private readonly minLength: number;

  constructor(options: TextOptions) {
    super();
    const { maxLength, minLength = 1 } = options;
    if (!Number.isInteger(maxLength) || !Number.isInteger(minLength)) {
      misuse(`form.text needs whole numbers for maxLength and minLength, and got ${maxLength} and ${minLength}.`);
    }
    this.options = options;
    this.minLength = minLength;
  }

  check(input: unknown): Checked {
    const { maxLength } = this.options;
    if (typeof input !== "string") return { reason: `Text is needed, not ${quote(input)}.` };
    // A code point is at most two units long, so very long text is refused without being counted.
    const length = input.length > 2 * maxLength ? input.length : [...input].length;
    if (length > maxLength) return { reason: `The text may have at most ${maxLength} characters.` };
    if (NOT_ONE_LINE.test(input)) return { reason: "The text must be one line, with no control characters." };
    if (this.minLength > 0 && input.trim() === "") return { reason: "The text may not be empty." };
    if (length < this.minLength) return { reason: `The text needs at least ${this.minLength} characters.` };
    return { value: input };
  }

  isEmpty(): boolean {
    return this.minLength > this.options.maxLength;
  }

  some(test: (input: unknown) => boolean, onText?: () => void): boolean {
    onText?.();
    return this.values().some(test);
  }

  private values(): string[] {
    return distinct(this.options.suggest ?? []).filter((text) => this.check(text).reason === undefined);
  }

  count(): number {
    return this.values().length;
  }

  pick(random: Random): unknown {
    const texts = this.values();
    return texts.length === 0 ? undefined : random.pick(texts);
  }

  walk(answers: unknown[], path: readonly string[]): Checked | { prompt: Prompt } {
    if (answers.length > 0) return this.check(answers.shift());
    const lengths = { minLength: this.minLength, maxLength: this.options.maxLength };
    return { prompt: { kind: "text", path, ...lengths, suggest: this.values(), ...textOf(this.options) } };
  }
}
