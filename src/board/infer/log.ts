// Lines for the log: from the author's looks, and else with the names that the table gives to seats, cards and cells.
import type { Action, Seat, Step } from "knockon";
import type { DescribeStep, Wording } from "knockon/react";
import { actionLook, type Looks, own } from "../looks.ts";
import { cardFace, isThing, lookOf, phrase } from "./faces.ts";
import { cellName } from "./grids.ts";
import { layoutOf } from "./layout.ts";
import { childOf, isCounts, isIndex, isList, isNothing, isRecord, keyOf } from "./values.ts";
import { endsAs, titleOf, wordsIn } from "./vocabulary.ts";
import { isGrid } from "./zones.ts";

export interface Naming {
  readonly looks: Looks;
  seatName(seat: Seat): string | undefined;
  /** The name of the cell that a number stands for, if it stands for one. */
  cellName?(index: number): string | undefined;
}

/** A value in words, where `field` is the name that it stands under. */
function wordsFor(value: unknown, field: string, naming: Naming): string {
  if (isList(value)) return value.map((item) => wordsFor(item, field, naming)).join(", ") || "nothing";
  if (isIndex(value)) {
    const cell = endsAs(field, "amount") || endsAs(field, "seat") ? undefined : naming.cellName?.(value);
    const seat = endsAs(field, "seat") || endsAs(field, "towards") ? naming.seatName(value) : undefined;
    return cell ?? seat ?? String(value);
  }
  if (isNothing(value)) return "nothing";
  if (!isRecord(value) || isThing(value)) {
    const isPlain = !isRecord(value) || Object.keys(value).every((name) => !endsAs(name, "towards"));
    if (isPlain) return (lookOf(naming.looks.cards, value) && cardFace(value, naming.looks).title) || phrase(value);
  }
  const fields = Object.entries(value as object);
  if (isCounts(value) && fields.length > 2 && fields.some(([, count]) => count === 0)) return phrase(value);
  return fields.map(([name, item]) => `${wordsIn(name).join(" ")} ${wordsFor(item, name, naming)}`).join(", ");
}

/** Puts the fields' words in place of each `{name}`. */
export function fill(template: string, fields: unknown, naming: Naming): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => wordsFor(childOf(fields, name), name, naming));
}

/** Names the cells that a step changed, so that other numbers stay numbers. */
function changedCellNames({ stateAfter }: Step, before: unknown, looks: Looks): Naming["cellName"] {
  return (index) => {
    const [old, now] = [before, stateAfter].map((view) =>
      layoutOf(view, { looks, seats: 0, viewer: null, earlier: [] }).find(isGrid),
    );
    if (!old || !now || now.byColumn) return undefined;
    return keyOf(old.things[index]?.value) === keyOf(now.things[index]?.value) ? undefined : cellName(now, index);
  };
}

function actionLine(step: Step, { type, input }: Action, naming: Naming): string | undefined {
  const { label = titleOf(type), log, options } = actionLook(naming.looks, type);
  const option = own(options, String(input));
  // An action whose input is a secret has only its label.
  if (log && input !== undefined)
    return fill(log, { ...(isRecord(input) && input), input: option ?? input, seat: step.seat }, naming);
  if (step.label !== type || type.startsWith("@")) return undefined;
  // A slot's number says less than the card that turned out to be in it.
  const card = isIndex(input) ? step.events.map((event) => childOf(event, "card")).find(Boolean) : undefined;
  const words = option ?? (isNothing(input) ? "" : wordsFor(card ?? input, type, naming));
  return `${naming.seatName(step.seat as Seat)}: ${label} ${isList(input) ? `(${words})` : words}`.trim();
}

/** A board's `describeStep`, made from looks. */
export function describeWith(looks: Looks): DescribeStep {
  return (step: Step, { before, seatName }: Wording) => {
    const naming: Naming = { looks, seatName, cellName: changedCellNames(step, before, looks) };
    const events = step.events.map((event) => {
      const words = own(looks.events, event.type);
      return typeof words === "string" ? fill(words, event, naming) : words?.(event, seatName);
    });
    // Of a secret action, the others may know the type alone.
    const isNamed = step.type === "action" && step.label !== "action" && /^\w+$/.test(step.label);
    const taken = step.action ?? (isNamed ? { type: step.label, input: undefined } : undefined);
    const action = taken && actionLine(step, taken, naming);
    const lines = events.filter(Boolean);
    const isLabelled = step.action && !step.action.type.startsWith("@") && lines.length > 0;
    const first = action ?? (isLabelled && `${seatName(step.seat as Seat)}: ${step.label}`);
    return [first, ...lines].filter(Boolean).join(". ") || undefined;
  };
}
