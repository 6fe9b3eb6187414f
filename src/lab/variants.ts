// Expands `vary` and `eachSeat` into every combination of a game's options.
import { copy, isObject, quote, type Tree } from "../core/internal.ts";
import { badSetting } from "./settings.ts";

const MAX_VARIANTS = 4096;

/** Values to try, by option. A name with dots, such as "board.size", reaches into nested options. */
type OptionValues = Readonly<Record<string, readonly unknown[]>>;

export interface Variation {
  /** The game's options. */
  readonly options?: unknown;
  /** Options that take each of their values in turn. */
  readonly vary?: OptionValues | undefined;
  /**
   * Options that each seat has, such as decks: a list by seat, or an option for each seat, named
   * "firstDeck/secondDeck". Every way to give the seats these values is played.
   */
  readonly eachSeat?: OptionValues | undefined;
}

export interface Variant {
  /** What was varied, by option. For one of `eachSeat`, a list by seat. */
  readonly varied: Readonly<Tree>;
  /** What to give `start`. */
  readonly options: unknown;
}

/** Every combination of the varied options: just one if none is. */
export function variantsOf({ options = {}, vary = {}, eachSeat = {} }: Variation, seats: number): Variant[] {
  const axes = [
    ...Object.entries(vary).map(([name, values]) => ({ name, values, slots: 1, listed: false })),
    ...Object.entries(eachSeat).map(([name, values]) => ({ name, values, slots: seats, listed: true })),
  ];
  for (const { name, values, listed } of axes) {
    if (!Array.isArray(values) || values.length === 0) badSetting(`The option ${quote(name)} needs values to try.`);
    if (new Set(values.map((value) => JSON.stringify(value))).size < values.length)
      badSetting(`The option ${quote(name)} has a value twice. Give each once.`);
    if (listed && Object.hasOwn(vary, name)) badSetting(`The option ${quote(name)} is varied in two ways. Keep one.`);
    if (name.includes("/") && !(listed && name.split("/").length === seats))
      badSetting(`${quote(name)} must be given for each seat, and name one option for each of the ${seats}.`);
    if (name.split(/[./]/).some((key) => key === "" || key === "__proto__"))
      badSetting(`${quote(name)} is not the name of an option.`);
  }
  const count = axes.reduce((product, { values, slots }) => product * values.length ** slots, 1);
  if (count > MAX_VARIANTS) badSetting(`The options combine in ${count} ways, and the limit is ${MAX_VARIANTS}.`);
  return Array.from({ length: count }, (_, number) => {
    const varied: Tree = {};
    let rest = number;
    let merged = copy(options);
    for (const { name, values, slots, listed } of axes.toReversed()) {
      const picks = Array.from({ length: slots }, () => {
        const pick = values[rest % values.length];
        rest = Math.floor(rest / values.length);
        return pick;
      }).reverse();
      varied[name] = listed ? picks : picks[0];
      const paths = name.split("/");
      paths.forEach((path, seat) => {
        merged = withValue(merged, path.split("."), copy(paths.length > 1 ? picks[seat] : varied[name]));
      });
    }
    return { varied: Object.fromEntries(axes.map(({ name }) => [name, varied[name]])), options: merged };
  });
}

function withValue(tree: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const fields: Tree = isObject(tree) ? tree : {};
  fields[key] = withValue(Object.hasOwn(fields, key) ? fields[key] : undefined, rest, value);
  return fields;
}

export const showValue = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** A variant's `varied`, for people. */
export const showVariant = (varied: Readonly<Record<string, unknown>>): string =>
  Object.entries(varied)
    .map(([name, value]) => `${name}: ${[value].flat().map(showValue).join(" / ")}`)
    .join(", ");
