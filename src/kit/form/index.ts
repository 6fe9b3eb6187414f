import type { Form } from "knockon";
import { type Field, FieldsForm } from "./fields.ts";
import { type ItemWords, OneForm, SomeForm, type SomeOptions } from "./items.ts";
import { NumberForm, type NumberOptions, TextForm, type TextOptions } from "./typed.ts";

/** Naming the primitives keeps the literal types of the items, as in `form.one(["keep", "discard"])`. */
type Item = string | number | boolean | null | object;

type InputOf<F> = F extends (...before: never[]) => infer Made
  ? InputOf<NonNullable<Made>>
  : F extends Form<infer Input>
    ? Input
    : never;

/**
 * TypeScript cannot infer the type of a field that is a function in time for the fields after it. `never` lets them
 * pass such a value on as it is, or give its type in an annotation.
 */
type Dependent<Before> = (
  before: { [Name in keyof Before]: unknown extends Before[Name] ? never : Before[Name] },
) => Form | null;

/** Makers of forms, for the `input` of an action or a choice. */
export interface FormMakers {
  /** One of the items. */
  one<T extends Item>(items: readonly T[], words?: ItemWords<T>): NoInfer<Form<T>>;
  /** A list of the items. It may be sent in any order, and `apply` gets it in the order of `items`, unless `ordered`. */
  some<T extends Item>(items: readonly T[], options?: SomeOptions<T>): NoInfer<Form<T[]>>;
  number(options: NumberOptions): Form<number>;
  /** One line of text. */
  text(options: TextOptions): Form<string>;
  /** An object. A field may be a function of the fields before it, and give null where nothing can follow them. */
  fields<Before, Fields>(
    fields: { [Name in keyof Before]: Form<Before[Name]> | NoInfer<Dependent<Before>> } & Fields,
  ): Form<{ [Name in keyof Fields]: InputOf<Fields[Name]> }>;
}

const makers: Record<keyof FormMakers, unknown> = {
  one: (items: readonly unknown[], words: ItemWords = {}) => new OneForm(items, words),
  some: (items: readonly unknown[], options: SomeOptions = {}) => new SomeForm(items, options),
  number: (options: NumberOptions) => new NumberForm(options),
  text: (options: TextOptions) => new TextForm(options),
  fields: (fields: Record<string, Field>) => new FieldsForm(fields),
};

export const form = makers as FormMakers;
