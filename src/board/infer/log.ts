// Lines for the log: from the author's looks, and else with the names that the table gives to seats, cards and cells.
import type { Action, Seat, Step } from "knockon";
import type { DescribeStep, Wording } from "knockon/react";
import { actionLook, type Looks, own } from "../looks.ts";
import { withAxes } from "./axes.ts";
import { cardFace, isThing, lookOf, phrase } from "./faces.ts";
import { COORDINATES, cellAt, cellName, type Point, pointOf } from "./grids.ts";
import { layoutOf } from "./layout.ts";
import { childOf, isCounts, isIndex, isList, isNothing, isRecord, isScalar, keyOf } from "./values.ts";
import { endsAs, suggests, titleOf, wordsIn } from "./vocabulary.ts";
import { isGrid, type Zone } from "./zones.ts";

export interface Naming {
  readonly looks: Looks;
  seatName(seat: Seat): string | undefined;
  /** The name of the cell that a number or a point stands for, if it stands for one. */
  cellName?(place: number | Point): string | undefined;
}

/** A value in words, where `field` is the name that it stands under. */
export function wordsFor(value: unknown, field: string, naming: Naming): string {
  const point = isScalar(value) ? null : pointOf(value);
  const place = point && naming.cellName?.(point);
  if (place) {
    const rest = isRecord(value) ? Object.entries(value).filter(([name]) => !COORDINATES.includes(name)) : [];
    return rest.length > 0 ? `${place}, ${wordsFor(Object.fromEntries(rest), field, naming)}` : place;
  }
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
  const fields = Object.entries(value as object).filter(([, item]) => !isNothing(item));
  if (isCounts(value) && fields.length > 2 && fields.some(([, count]) => count === 0)) return phrase(value);
  return fields.map(([name, item]) => `${wordsIn(name).join(" ")} ${wordsFor(item, name, naming)}`).join(", ");
}

/** Puts the fields' words in place of each `{name}`. */
export function fill(template: string, fields: unknown, naming: Naming): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => wordsFor(childOf(fields, name), name, naming));
}

const zonesAround = ({ stateAfter }: Step, before: unknown, looks: Looks): Zone[][] =>
  [before, stateAfter].map((view) => layoutOf(view, { looks, seats: 0, viewer: null, earlier: [] }));

/** Names the cells that a step changed, so that other numbers stay numbers. */
function changedCellNames(step: Step, before: unknown, looks: Looks): Naming["cellName"] {
  return (place) => {
    const [old, now] = zonesAround(step, before, looks).map((zones) => zones.find(isGrid));
    if (!old || !now || now.byColumn) return undefined;
    const move = { input: step.action?.input, before: old, after: now };
    const index = typeof place === "number" ? place : cellAt(withAxes(now, [], [move]), place);
    return keyOf(old.things[index]?.value) === keyOf(now.things[index]?.value) ? undefined : cellName(now, index);
  };
}

/** The dice that lay at these places, if the numbers are places: one is 0, or the step changed no other die. */
function diceAt(places: unknown, step: Step, before: unknown, looks: Looks): unknown[] | undefined {
  if (!isList(places) || !places.every(isIndex)) return undefined;
  const [old, now] = zonesAround(step, before, looks);
  const track = old.find(({ kind, field }) => kind === "track" && suggests(field, "dice"));
  const after = now.find(({ key }) => key === track?.key);
  if (!track || !after || places.some((place) => place >= track.things.length)) return undefined;
  const changed = track.things.filter(({ index, value }) => after.things[index]?.value !== value);
  const arePlaces = places.includes(0) || (changed.length > 0 && changed.every(({ index }) => places.includes(index)));
  return arePlaces ? places.map((place) => track.things[place].value) : undefined;
}

function actionLine(step: Step, { type, input }: Action, before: unknown, naming: Naming): string | undefined {
  const { label = titleOf(type), log, options } = actionLook(naming.looks, type);
  const option = own(options, String(input));
  // An action whose input is a secret has only its label.
  if (log && input !== undefined)
    return fill(log, { ...(isRecord(input) && input), input: option ?? input, seat: step.seat }, naming);
  if (step.label !== type || type.startsWith("@")) return undefined;
  // A slot's number says less than the card that turned out to be in it.
  const card = isIndex(input) ? step.events.map((event) => childOf(event, "card")).find(Boolean) : undefined;
  const named = card ?? diceAt(input, step, before, naming.looks) ?? input;
  const words = option ?? (isNothing(input) ? "" : wordsFor(named, type, naming));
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
    const action = taken && actionLine(step, taken, before, naming);
    const lines = events.filter(Boolean);
    const isLabelled = step.action && !step.action.type.startsWith("@") && lines.length > 0;
    const first = action ?? (isLabelled && `${seatName(step.seat as Seat)}: ${step.label}`);
    return [first, ...lines].filter(Boolean).join(". ") || undefined;
  };
}
