// The engine asks for an object field by field, yet `{ x, y }` is one cell and `{ suit, rank }` is one card.
// This looks ahead through such prompts, so that one click can answer them all.
import type { Draft } from "knockon/client";
import { COORDINATES } from "../infer/grids.ts";
import { type Fields, isRecord } from "../infer/values.ts";
import { isGrid } from "../infer/zones.ts";
import { bind, type TableModel } from "./bind.ts";
import { type Option, questionOf } from "./question.ts";
import type { Walk } from "./stage.ts";

const NAMES = ["id", "uid", "name"];
const MOST_OPTIONS = 30;

/** The fields that would have to be answered together with this draft's next one. */
export function fieldsToJoin({ prompt }: Draft, { zones }: TableModel): readonly string[] {
  const field = prompt?.path.at(-1);
  if (!field || NAMES.includes(field) || (prompt?.kind !== "one" && prompt?.kind !== "number")) return [];
  if (COORDINATES.includes(field) && zones.some(isGrid)) return COORDINATES;
  const cards = zones.flatMap(({ kind, things }) => (kind === "pile" ? [] : things.flatMap(({ names }) => names)));
  return Object.keys(cards.find((card) => isRecord(card) && field in card) ?? {});
}

/** Options that each answer several prompts, or null if they would name nothing on the table. */
export async function joinedOptions(draft: Draft, table: TableModel, walk: Walk): Promise<Option[] | null> {
  const fields = fieldsToJoin(draft, table);
  const field = draft.prompt?.path.at(-2) ?? "";

  async function expand(from: Draft, known: Fields): Promise<Option[]> {
    const question = questionOf(from, [], table);
    const continues = fields.includes(question.field) && !(question.field in known) && !question.pool;
    if (!continues || question.options.length > MOST_OPTIONS) return [{ value: known, field, answers: from.answers }];
    const branches = question.options.map(async ({ value, answers }) => {
      const more = { ...known, [question.field]: value };
      if (!answers) return [];
      const isWhole = Object.keys(more).length === (fields === COORDINATES ? 2 : fields.length);
      if (isWhole) return [{ value: more, field, answers }];
      const next = await walk(draft.type, answers);
      return next.ok ? expand(next.value, more) : [];
    });
    return (await Promise.all(branches)).flat();
  }

  const options = await expand(draft, {});
  const values = options.map(({ value }) => value as Fields);
  const joins = values.length > 0 && values.every((value) => Object.keys(value).length > 1);
  return joins && bind({ type: draft.type, field, values }, table) ? options : null;
}
