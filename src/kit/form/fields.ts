// The form of an object. Its fields are decided in order, and a field's form may depend on those before it.
import type { Prompt, Random } from "knockon";
import { type Checked, copyFields, type FormLogic, isObject, misuse, quote, type Tree } from "../../core/internal.ts";
import { BaseForm } from "./base.ts";
import { OneForm } from "./items.ts";

export type Field = FormLogic | ((before: Tree) => FormLogic | null | undefined);

/** How many partial inputs a count, or a search for one whole input, may look at. */
const MAX_VISITS = 10_000;

const NOTHING = new OneForm([], {});
const DEAD_END = "Nothing can follow from that choice.";

export class FieldsForm extends BaseForm {
  readonly kind = "fields";
  private readonly names: string[];
  private readonly fields: Field[];
  /** From this field on, none depends on another. */
  private readonly fixedFrom: number;

  constructor(fields: Readonly<Record<string, Field>>) {
    super();
    this.names = Object.keys(fields);
    this.fields = Object.values(fields);
    this.fixedFrom = this.fields.findLastIndex((field) => typeof field === "function") + 1;
  }

  private formAt(place: number, before: Tree): FormLogic {
    const field = this.fields[place];
    const form = (typeof field === "function" ? field(before) : field) ?? NOTHING;
    return typeof form.walk === "function" ? form : misuse(`the field "${this.names[place]}" is not a form.`);
  }

  private with(before: Tree, place: number, value: unknown): Tree {
    const after = copyFields(before, false);
    after[this.names[place]] = value;
    return after;
  }

  check(input: unknown): Checked {
    if (!isObject(input) || Array.isArray(input)) {
      return { reason: `An object with ${this.names.join(", ")} is needed, not ${quote(input)}.` };
    }
    const extra = Object.keys(input).find((key) => input[key] !== undefined && !this.names.includes(key));
    if (extra !== undefined)
      return { reason: `There is no field ${quote(extra)}. There are: ${this.names.join(", ")}.` };
    const value: Tree = {};
    for (const [place, name] of this.names.entries()) {
      if (!Object.hasOwn(input, name) || input[name] === undefined)
        return { reason: `The field "${name}" is missing.` };
      const form = this.formAt(place, value);
      const checked = form.isEmpty() ? { reason: DEAD_END } : form.check(input[name]);
      if (checked.reason !== undefined) return { reason: `${name}: ${checked.reason}` };
      value[name] = checked.value;
    }
    return { value };
  }

  /** Whether the fields from `place` on can be filled in. Free text, and a search that runs too long, count as yes. */
  private canFinish(place: number, before: Tree, budget = { left: MAX_VISITS }): boolean {
    if (place === this.fields.length) return true;
    const form = this.formAt(place, before);
    if (form.isEmpty()) return false;
    if (place + 1 >= this.fixedFrom) return this.canFinish(place + 1, before, budget);
    let hasText = false;
    const leadsOn = (value: unknown): boolean =>
      budget.left-- <= 0 || this.canFinish(place + 1, this.with(before, place, value), budget);
    return (form instanceof OneForm ? form.items.some(leadsOn) : form.some(leadsOn, () => (hasText = true))) || hasText;
  }

  isEmpty(): boolean {
    return !this.canFinish(0, {});
  }

  some(test: (input: unknown) => boolean, onText?: () => void): boolean {
    let made = 0;
    let found = false;
    const fillFrom = (place: number, before: Tree): boolean => {
      if (place === this.fields.length) {
        made++;
        found = test(before);
        return found;
      }
      let deadEnds = 0;
      this.formAt(place, before).some((value) => {
        const earlier = made;
        if (fillFrom(place + 1, this.with(before, place, value))) return true;
        // A wide range of numbers, followed by free text, has no input to list and would take for ever to find that.
        deadEnds = made > earlier ? 0 : deadEnds + 1;
        return deadEnds > MAX_VISITS;
      }, onText);
      return found;
    };
    return fillFrom(0, {});
  }

  count(place = 0, before: Tree = {}, budget = { left: MAX_VISITS }): number {
    if (place === this.fields.length) return 1;
    const form = this.formAt(place, before);
    if (place + 1 >= this.fixedFrom) return form.count() * this.count(place + 1, before);
    let sum = 0;
    const ranOut = form.some((value) => {
      if (budget.left-- <= 0) return true;
      sum += this.count(place + 1, this.with(before, place, value), budget);
      return false;
    });
    return ranOut ? Number.NaN : sum;
  }

  pick(random: Random): unknown {
    const value: Tree = {};
    for (let place = 0; place < this.names.length; place++) {
      const picked = this.formAt(place, value).pick(random);
      if (picked === undefined) return undefined;
      value[this.names[place]] = picked;
    }
    return value;
  }

  walk(answers: unknown[], path: readonly string[]): Checked | { prompt: Prompt } {
    let value: Tree = {};
    for (const [place, name] of this.names.entries()) {
      const before = value;
      const leadsOn = (item: unknown): boolean =>
        place + 1 >= this.fixedFrom || this.canFinish(place + 1, this.with(before, place, item));
      let form = this.formAt(place, before);
      if (answers.length === 0 && form instanceof OneForm && place + 1 < this.fixedFrom) form = form.where(leadsOn);
      const walked = form.walk(answers, [...path, name]);
      if ("prompt" in walked || walked.reason !== undefined) return walked;
      if (!leadsOn(walked.value)) return { reason: DEAD_END };
      value = this.with(before, place, walked.value);
    }
    return { value };
  }
}
