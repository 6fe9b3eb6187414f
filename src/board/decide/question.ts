// Turns the engine's next prompt into the question that a player is asked. The engine offers a list of lists as one
// prompt; here it becomes a pick of several things, or a thing at a time, as the lists' shapes suggest.
import type { Draft } from "knockon/client";
import { pointOf } from "../infer/grids.ts";
import { isList, isRecord, keyOf, range } from "../infer/values.ts";
import { isGrid } from "../infer/zones.ts";
import { bind, type TableModel } from "./bind.ts";

export interface Option {
  readonly value: unknown;
  /** The field that it decides, or "". */
  readonly field: string;
  /** The author's words for it. */
  readonly label?: string | undefined;
  /** The draft's answers once it is taken. Left out, it is one more item of a list that is being picked. */
  readonly answers?: readonly unknown[] | undefined;
}

export interface Question {
  readonly draft: Draft;
  readonly field: string;
  /** What may be taken now. */
  readonly options: readonly Option[];
  /** Where several are picked: all that there is to pick from, with repeats. */
  readonly pool?: readonly Option[];
  readonly sizes?: readonly [min: number, max: number];
  readonly ordered?: boolean;
  /** The draft's answers if what has been picked is confirmed. */
  readonly confirmed?: readonly unknown[] | undefined;
}

/** A range of numbers no longer than this is offered as options, which may stand for things on the table. */
const MOST_NUMBERS = 400;

/** What is left of a list once these items are taken out, or null if it lacks one. */
function without(list: readonly unknown[], items: readonly unknown[]): unknown[] | null {
  const rest = [...list];
  for (const item of items) {
    const at = rest.findIndex((other) => keyOf(other) === keyOf(item));
    if (at < 0) return null;
    rest.splice(at, 1);
  }
  return rest;
}

const distinct = (values: readonly unknown[]): unknown[] => [
  ...new Map(values.map((value) => [keyOf(value), value])).values(),
];

/** `picked` has the items that the player has picked so far for this prompt. */
export function questionOf(draft: Draft, picked: readonly unknown[], table: TableModel): Question {
  const { prompt, answers } = draft;
  const field = prompt?.path.at(-1) ?? "";
  const option = (value: unknown, label?: string): Option => ({ value, field, label, answers: [...answers, value] });
  if (!prompt) return { draft, field, options: [] };
  if (prompt.kind === "text") return { draft, field, options: prompt.suggest.map((text) => option(text, text)) };
  if (prompt.kind === "number") {
    const count = Math.floor((prompt.max - prompt.min) / prompt.step) + 1;
    const listed = count <= MOST_NUMBERS && Number.isInteger(prompt.step) ? count : 0;
    return { draft, field, options: range(listed).map((step) => option(prompt.min + step * prompt.step)) };
  }
  if (prompt.kind === "some") {
    const pool = prompt.options.map((value, order) => ({ value, field, label: prompt.labels?.[order] }));
    const rest = picked.length < prompt.max ? (without(prompt.options, picked) ?? []).map(keyOf) : [];
    const options = pool.filter(({ value }) => rest.includes(keyOf(value)));
    const confirmed = picked.length >= prompt.min ? [...answers, picked] : undefined;
    return { draft, field, options, pool, sizes: [prompt.min, prompt.max], ordered: prompt.ordered, confirmed };
  }
  const values = prompt.options;
  const lists = prompt.labels ? null : listsIn(draft, values, table);
  if (lists) return listQuestion(draft, field, lists, picked, table);
  const options = values.map((value, order) => {
    const whole = option(value, prompt.labels?.[order]);
    // What is left of an input whose fields vary, such as `{ colour: "red" }` beside `{ rank: 1 }`.
    const [only, ...more] = isRecord(value) && prompt.path.length === 0 ? Object.entries(value) : [];
    return only && more.length === 0 ? { ...whole, field: only[0], value: only[1] } : whole;
  });
  return { draft, field, options };
}

/** A move in one word, such as "e2e4" or "c3-d4". */
const WRITTEN_MOVE = /^([a-z]\d\d?)[- x]?([a-z]\d\d?)(\D*)$/i;

/** The options by their items, if they are lists. Coordinates and dominoes are things on the table, and stay whole. */
function listsIn(
  { type }: Draft,
  values: readonly unknown[],
  table: TableModel,
): Map<readonly unknown[], unknown> | null {
  const itemsOf = (value: unknown): readonly unknown[] | undefined => {
    if (isList(value)) return value;
    return typeof value === "string" && table.zones.some(isGrid)
      ? WRITTEN_MOVE.exec(value)?.slice(1).filter(Boolean)
      : undefined;
  };
  const items = values.map(itemsOf);
  if (!items.every(isList) || bind({ type, field: "", values }, table)) return null;
  return new Map(items.map((list, order) => [list, values[order]]));
}

function listQuestion(
  draft: Draft,
  field: string,
  answerFor: ReadonlyMap<readonly unknown[], unknown>,
  picked: readonly unknown[],
  table: TableModel,
): Question {
  const lists = [...answerFor.keys()];
  const items = lists.flat();
  const lengths = [...new Set(lists.map(({ length }) => length))];
  const hasPermutations = new Set(lists.map((list) => keyOf(list.map(keyOf).sort()))).size < lists.length;
  const areNumbers = items.every((item) => typeof item === "number");
  const ascend = (lists as number[][]).every((list) => list.every((item, at) => at === 0 || item > list[at - 1]));
  const firsts = distinct(areNumbers ? items : lists.flatMap((list) => list.slice(0, 1)));
  const subject = { type: draft.type, field, values: firsts };
  const areCells =
    table.zones.some(isGrid) && (firsts.every(pointOf) || areNumbers) && bind(subject, table)?.kind === "cell";
  const areMixed = new Set(items.map((item) => typeof item)).size > 1;
  // In a tuple such as [from, to] or [pile, count], each place has a meaning of its own.
  const areTuples = areMixed || (areNumbers ? !ascend && lengths.length === 1 : areCells);
  const ordered = hasPermutations || areTuples;

  const remaining = (list: readonly unknown[], taken: readonly unknown[]): readonly unknown[] | null => {
    if (!ordered) return without(list, taken);
    return keyOf(list.slice(0, taken.length)) === keyOf(taken) ? list.slice(taken.length) : null;
  };
  const open = lists.flatMap((list) => {
    const rest = remaining(list, picked);
    return rest ? [{ list, rest }] : [];
  });
  const answersFor = (list: readonly unknown[]): unknown[] => [...draft.answers, answerFor.get(list)];
  const whole = open.find(({ rest }) => rest.length === 0);
  const confirmed = whole && answersFor(whole.list);
  const next = distinct(open.flatMap(({ rest }) => (ordered ? rest.slice(0, 1) : rest)));

  if (areTuples || (areCells && lengths.length === 1 && lengths[0] === 2)) {
    const options = next.map((value) => {
      const left = open.filter(({ rest }) => remaining(rest, [value]));
      const completes = left.length === 1 && left[0].rest.length === 1;
      return { value, field, answers: completes ? answersFor(left[0].list) : undefined };
    });
    return { draft, field, options, confirmed };
  }
  // Each item as often as any one list has it.
  const pool: unknown[] = [];
  for (const list of lists) pool.push(...surplus(list, pool));
  const toOption = (value: unknown): Option => ({ value, field });
  const sizes = [Math.min(...lengths), Math.max(...lengths)] as const;
  return { draft, field, options: next.map(toOption), pool: pool.map(toOption), sizes, ordered, confirmed };
}

/** The items of a list that `pool` has too few of. */
function surplus(list: readonly unknown[], pool: readonly unknown[]): unknown[] {
  const stock = pool.map(keyOf);
  return list.filter((item) => {
    const at = stock.indexOf(keyOf(item));
    return at < 0 || !stock.splice(at, 1);
  });
}
