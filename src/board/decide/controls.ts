// From the open questions to what the player is offered: things to click on the table, buttons for the options that
// name nothing there, a field to type in, and a line that says what to do.
import type { Action, Game, Seat } from "knockon";
import { cardFace, colourNamed, type Face, isThing, lookOf, phrase } from "../infer/faces.ts";
import { isIndex, isList, isNothing, keyOf } from "../infer/values.ts";
import { suggests, titleOf, wordsIn } from "../infer/vocabulary.ts";
import { seatKey } from "../infer/zones.ts";
import { actionLook, type Looks, own } from "../looks.ts";
import { type Binding, bind, type TableModel } from "./bind.ts";
import type { Option, Question } from "./question.ts";

/** What a click does. */
export interface Move {
  readonly type: string;
  /** The draft's answers afterwards. Left out, `value` is picked as an item of a list. */
  readonly answers?: readonly unknown[] | undefined;
  readonly value?: unknown;
  /** An action to send as it is, though no list has it. */
  readonly action?: Action | undefined;
  /** The whole of it in words, for a button that confirms it. */
  readonly label: string;
  /** What it decides, for the line that recalls the decisions so far. */
  readonly recap?: string;
  readonly binding?: Binding | null;
}

export interface ControlButton {
  readonly key: string;
  readonly label: string;
  /** Given if it is drawn as a card. */
  readonly face?: Face | undefined;
  readonly seat?: Seat | undefined;
  readonly colour?: string | undefined;
  /** The things on the table that it concerns. */
  readonly concerns?: readonly string[] | undefined;
}

export interface Offered {
  /** By the key of a thing, a zone, a seat or a button. */
  readonly moves: ReadonlyMap<string, readonly Move[]>;
  readonly buttons: readonly ControlButton[];
  /** What to do, a phrase for each action that is taken on the table. */
  readonly hints: readonly string[];
  /** Whether some options are on the table only, and could be listed as buttons. */
  readonly listable: boolean;
}

export interface Situation {
  readonly table: TableModel;
  readonly looks: Looks;
  /** The rules, if the page has them. */
  readonly game: Game | null;
  seatName(seat: Seat): string;
  /** The type of the choice that the viewer has been asked. */
  readonly asked?: string | undefined;
  /** The moves that have led to the open question. */
  readonly earlier: readonly Move[];
  /** Whether the player has asked for every option as a button. */
  readonly listed: boolean;
}

/** An action with no more options than this has a button for each, beside other actions. */
const MOST_INLINE = 3;
/** A run of numbers that is longer than this is typed. */
const MOST_NUMBER_BUTTONS = 8;

export const actionLabel = (looks: Looks, type: string): string => actionLook(looks, type).label ?? titleOf(type);

/** The range to type in, if the question is for a number that names nothing on the table. */
export function numberRange(
  question: Question,
  situation: Situation,
): { min: number; max: number; step: number } | null {
  const { prompt } = question.draft;
  const numbers = question.options.map(({ value }) => value as number).sort((a, b) => a - b);
  if (prompt?.kind === "number" && numbers.length === 0) return prompt;
  const isPlain = question.options.every(({ value, answers, label }) => Number.isInteger(value) && answers && !label);
  if (!isPlain || numbers.length <= MOST_NUMBER_BUTTONS || bindingOf(question, question.options, situation))
    return null;
  const [min, step] = [numbers[0], numbers[1] - numbers[0]];
  return numbers.every((number, order) => number === min + order * step)
    ? { min, max: numbers.at(-1) as number, step }
    : null;
}

/**
 * Whether the player may type an answer. A rule with `allows` may take more words than its `choices` lists. Where the
 * page lacks the rules, one lone word under a name such as "clue" is taken for an example, and the server has the last word.
 */
export function takesText(question: Question, situation: Situation): boolean {
  const { draft, options } = question;
  if (draft.prompt?.kind !== "one") return draft.prompt?.kind === "text";
  const areWords = draft.prompt.path.length === 0 && draft.prompt.options.every((option) => typeof option === "string");
  if (!areWords || bindingOf(question, options, situation) || options.some(({ answers }) => !answers)) return false;
  const rule = own(situation.game?.actions, draft.type);
  return rule ? "allows" in rule : options.length === 1 && suggests(draft.type, "text");
}

export function bindingOf(
  { draft, pool }: Question,
  options: readonly Option[],
  { table, looks, earlier }: Situation,
): Binding | null {
  if (options.length === 0 || draft.prompt?.kind === "text") return null;
  const [{ field }] = options;
  const { from } = actionLook(looks, draft.type);
  const subject = {
    type: draft.type,
    field,
    values: options.map(({ value }) => value),
    several: pool !== undefined,
    from: typeof from === "object" && from !== null ? own(from, field) : from,
    earlier: earlier.flatMap(({ binding }) => binding ?? []),
    seat: earlier.find(({ binding }) => binding?.kind === "seat")?.value as Seat | undefined,
  };
  return bind(subject, table);
}

function optionLabel(
  { value, label, field }: Option,
  question: Question,
  binding: Binding | null,
  situation: Situation,
): string {
  const given = label ?? own(actionLook(situation.looks, question.draft.type).options, String(value));
  if (binding?.kind === "seat" && isIndex(value)) return situation.seatName(value);
  if (given !== undefined) return given;
  if (isNothing(value) || keyOf(value) === "{}" || keyOf(value) === "[]") return "None";
  const name = binding?.keysOf(value).length ? binding.nameOf?.(value) : undefined;
  const words = name || lookOf(situation.looks.cards, value)?.title || phrase(value);
  // A bare number needs its field, where the options are of several.
  if (field !== question.field && typeof value !== "string") return `${titleOf(field)} ${words}`;
  return name && binding?.kind === "cell" ? name : /^[\p{Ll}][\p{L} ]*$/u.test(words) ? titleOf(words) : words;
}

function hintFor({ sizes, ordered, options }: Question, { kind, zone, keysOf }: Binding, situation: Situation): string {
  const isFirstOfMove = kind === "cell" && situation.earlier.length === 0;
  const noun = { card: "card", slot: "card", trait: "card", seat: "player" }[kind as string] ?? kind;
  const isCard = noun === "card" && zone;
  const place = !isCard ? "" : zone.kind === "hand" && zone.seat === situation.table.viewer ? "your hand" : zone.label;
  if (sizes) return `pick ${howMany(sizes)}${place ? ` from ${place}` : ` ${noun}s`}${ordered ? ", in order" : ""}`;
  if (place) return `pick from ${place}`;
  const cells = options.flatMap(({ value }) => keysOf(value));
  if (isFirstOfMove && zone?.things.every(({ key, face, visitor }) => face || visitor || !cells.includes(key)))
    return "pick a piece";
  return kind === "cell" && !isFirstOfMove ? "pick a marked cell" : `pick a ${noun}`;
}

const howMany = ([min, max]: readonly [number, number]): string =>
  min === max ? String(min) : min === 0 ? `up to ${max}` : `${min} to ${max}`;

/** `opened` is the one of the questions that is being answered. The others are the first of their actions. */
export function offeredBy(questions: readonly Question[], opened: Question | null, situation: Situation): Offered {
  const moves = new Map<string, Move[]>();
  const buttons: ControlButton[] = [];
  const hints = new Map<string, string[]>();

  let listable = false;
  const offer = (key: string, move: Move): void => void moves.set(key, [...(moves.get(key) ?? []), move]);

  for (const question of questions) {
    const { draft, pool } = question;
    const { type } = draft;
    const open = question === opened;
    const action = actionLabel(situation.looks, type);
    const all = pool ?? question.options;
    const allowed = new Set(question.options.map(({ value }) => keyOf(value)));
    const loose: [ControlButton, Move | null][] = [];

    for (const field of new Set(all.map((option) => option.field))) {
      const options = all.filter((option) => option.field === field);
      const binding = bindingOf(question, options, situation);
      const isOnTable = binding !== null && binding.zone?.kind !== "pile";
      if (isOnTable && binding.sure && (open || !draft.anytime)) {
        const hint = hintFor(question, binding, situation);
        hints.set(hint, [...(hints.get(hint) ?? []), action]);
      }
      for (const [order, option] of options.entries()) {
        const { value, answers } = option;
        const label = optionLabel(option, question, binding, situation);
        const words = lowered(label, binding);
        const move = allowed.has(keyOf(value))
          ? {
              type,
              answers,
              value,
              binding,
              label: `${action} ${words}`,
              recap: `${wordsIn(question.field).join(" ")} ${words}`.trim(),
            }
          : null;
        const keys = isOnTable && !(pool && situation.listed) ? binding.keysOf(value) : [];
        const isRepeat = options.findIndex((other) => keyOf(other.value) === keyOf(value)) < order;
        if (move && !isRepeat) for (const key of keys) offer(key, move);
        const isOnlyThere = keys.length > 0 && (binding?.sure || pool !== undefined);
        listable ||= isOnlyThere;
        if (isOnlyThere && !situation.listed) continue;
        const isCard =
          !isOnTable && !isNothing(value) && !isList(value) && !option.label && isCardLike(value, binding, situation);
        const button = {
          key: `@option/${type}/${field}/${order}`,
          label,
          face: isCard ? cardFace(value, situation.looks) : undefined,
          seat: binding?.kind === "seat" && isIndex(value) ? value : undefined,
          colour: colourNamed(value),
          concerns: keys,
        };
        loose.push([button, move]);
      }
    }

    const isNumber = numberRange(question, situation) !== null;
    const isTyped = isNumber || takesText(question, situation);
    // An action for any time has no hint, so it needs a button even if its options are all on the table.
    const isUnmarked = draft.anytime && loose.length < all.length;
    const isFirstField =
      question.field !== "" && loose.some(([{ seat }]) => seat === undefined) && loose.length === all.length;
    const isInline =
      !pool && !isTyped && !isUnmarked && !isFirstField && loose.length <= MOST_INLINE && draft.prompt !== undefined;
    if (open || isInline) {
      for (const [button, move] of isNumber ? [] : loose) {
        // A bare number says little without its verb.
        const isBare =
          typeof move?.value === "number" && button.label === String(move.value) && question.field === "" && !pool;
        buttons.push(
          (open && !isBare) || !move
            ? button
            : { ...button, label: move.label + (question.field ? "…" : ""), face: undefined },
        );
        if (move) offer(button.key, move);
      }
    } else {
      buttons.push({
        key: `@action/${type}`,
        label: !draft.action ? `${action}…` : type === situation.asked ? "Continue" : action,
      });
      offer(`@action/${type}`, { type, answers: [], label: action });
    }
  }

  // A click on anything that a seat has stands for the seat.
  for (const { seat, things, key } of situation.table.zones) {
    const seatMoves = seat === null ? undefined : moves.get(seatKey(seat));
    for (const thing of [...things, { key }]) if (seatMoves && !moves.has(thing.key)) moves.set(thing.key, seatMoves);
  }
  const phrases = [...hints].map(([hint, actions]) =>
    opened ? hint : `${[...new Set(actions)].join(" or ")}: ${hint}`,
  );
  if (opened?.sizes && phrases.length === 0)
    phrases.push(`pick ${howMany(opened.sizes)}${opened.ordered ? ", in order" : ""}`);
  return { moves, buttons, hints: phrases, listable: listable || situation.listed };
}

/** Names keep their capitals after a verb. */
const lowered = (label: string, binding: Binding | null): string =>
  binding && ["seat", "card", "cell"].includes(binding.kind) ? label : label.charAt(0).toLowerCase() + label.slice(1);

const isCardLike = (value: unknown, binding: Binding | null, { looks }: Situation): boolean =>
  binding?.kind === "card" ||
  isThing(value) ||
  (typeof value === "string" && typeof looks.cards === "object" && !!lookOf(looks.cards, value));
