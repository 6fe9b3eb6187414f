// What all forms share: finding the inputs that a rule's `refuse` lets by. It makes no more of them than it needs, since
// there may be billions.
import type { Prompt, Random } from "knockon";
import { type Checked, type FormLogic, type InputTest, ORDERED_TRIES, RANDOM_TRIES } from "../../core/internal.ts";

/** A form with up to `WHOLE` inputs is listed whole. Of a larger one, only the first `PART` are. */
const WHOLE = 2_000_000;
const PART = 10_000;

export abstract class BaseForm implements FormLogic {
  abstract readonly kind: FormLogic["kind"];
  abstract check(input: unknown): Checked;
  abstract isEmpty(): boolean;
  abstract some(test: (input: unknown) => boolean, onText?: () => void): boolean;
  abstract count(): number;
  abstract pick(random: Random): unknown;
  abstract walk(answers: unknown[], path: readonly string[]): Checked | { readonly prompt: Prompt };

  listLegal(isLegal: InputTest, most?: number, onGiveUp?: () => void): unknown[] {
    if (most === undefined) {
      const inputs = this.listLegal(isLegal, this.count() > WHOLE ? PART : WHOLE + 1);
      return inputs.length > WHOLE ? inputs.slice(0, PART) : inputs;
    }
    const inputs: unknown[] = [];
    let tried = 0;
    this.some((input) => {
      if (inputs.length >= most) return true;
      if (tried++ >= most + ORDERED_TRIES) {
        onGiveUp?.();
        return true;
      }
      if (isLegal === null || isLegal(input)) inputs.push(input);
      return false;
    });
    return inputs;
  }

  pickLegal(isLegal: InputTest, random: Random): unknown {
    for (let i = 0; i < RANDOM_TRIES; i++) {
      const input = this.pick(random);
      if (input !== undefined && (isLegal === null || isLegal(input))) return input;
      if (i === 0 && this.isEmpty()) return undefined;
    }
    const inputs = this.listLegal(isLegal, RANDOM_TRIES);
    return inputs.length === 0 ? undefined : (random.pick(inputs) ?? null);
  }

  hasLegal(isLegal: InputTest): boolean {
    if (isLegal === null) return !this.isEmpty();
    let hasText = false;
    let tried = 0;
    const isEnough = (input: unknown): boolean => hasText || tried++ >= ORDERED_TRIES || isLegal(input);
    return this.some(isEnough, () => (hasText = true)) || hasText;
  }
}
