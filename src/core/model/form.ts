import type { Random } from "../random/random.ts";

/** A description of an action's input, made by `form` of `knockon/kit`. */
export interface Form<Input = unknown> {
  readonly kind: Prompt["kind"] | "fields";
  /** Never set: it carries the type. */
  readonly "~input"?: Input;
}

/** One decision on the way to an action, as JSON. `path` names the field that it fills, and `text` is the author's prompt. */
export type Prompt = { readonly path: readonly string[]; readonly text?: string } & (
  | { readonly kind: "one"; readonly options: readonly unknown[]; readonly labels?: readonly string[] }
  | {
      readonly kind: "some";
      readonly options: readonly unknown[];
      readonly labels?: readonly string[];
      readonly min: number;
      readonly max: number;
      readonly ordered: boolean;
    }
  | { readonly kind: "number"; readonly min: number; readonly max: number; readonly step: number }
  | {
      readonly kind: "text";
      readonly minLength: number;
      readonly maxLength: number;
      readonly suggest: readonly string[];
    }
);

/** An input as the rules should get it, or a sentence for the player on why it is wrong. */
export type Checked = { readonly value: unknown; readonly reason?: undefined } | { readonly reason: string };

/** How many random inputs, and then how many inputs in order, are tried in search of one that `refuse` lets by. */
export const RANDOM_TRIES = 100;
export const ORDERED_TRIES = 10_000;

/** Whether a rule's `refuse` lets an input by. Null for a rule that has none. */
export type InputTest = ((input: unknown) => boolean) | null;

/** What the engine asks of a form. The forms themselves are in the kit, so a game without them does not load them. */
export interface FormLogic extends Form {
  /** Checks a value that a stranger may have sent. */
  check(input: unknown): Checked;
  /** Whether no input fits. */
  isEmpty(): boolean;
  /** Whether `test` holds for one of the distinct inputs, which are made in order, one at a time. Calls `onText` if free text allows more. */
  some(test: (input: unknown) => boolean, onText?: () => void): boolean;
  /** How many distinct inputs there are, or NaN if counting would take long. */
  count(): number;
  /** One of them at random. Undefined if there is none, or if this try met a dead end. */
  pick(random: Random): unknown;
  /** Takes one answer off the front of `answers` for each of its decisions. Gives the next prompt if they run out. */
  walk(answers: unknown[], path: readonly string[]): Checked | { readonly prompt: Prompt };
  /** The first `most` legal inputs or, without it, those of `legalActions`. Calls `onGiveUp` if too many are refused. */
  listLegal(isLegal: InputTest, most?: number, onGiveUp?: () => void): unknown[];
  /** A legal input at random, or undefined if none was found. */
  pickLegal(isLegal: InputTest, random: Random): unknown;
  /** Free text, and a form too large to search, are taken to have a legal input. */
  hasLegal(isLegal: InputTest): boolean;
}
