// Asks a person for an action. A menu has the listed actions and an entry for each form, and a form is then filled in
// one decision at a time. A whole action may also be typed at once, as its type and its input.

import { type Action, type Game, type Match, openActions, promptFor, RESIGN, type Seat, UNDO, unwrap } from "knockon";
import { checkAction, compiledOf, equal, listUpTo } from "../../core/internal.ts";
import { forcedAnswer, labelsOf, numbered, parseAnswer, parseValue, showPrompt } from "./prompts.ts";
import { LATE, type Terminal } from "./terminal.ts";

export interface Asking {
  readonly game: Game;
  readonly match: Match;
  readonly seat: Seat;
  readonly terminal: Terminal;
  /** When an answer is too late, as a time of `performance.now()`. */
  readonly deadline?: number | undefined;
}

/** Out of turn a person may "pass" this chance, or "wait" until the match needs them. */
export type Chosen = Action | "quit" | "late" | "pass" | "wait";

/** A line of the menu: a whole action, or a form with the answers that the line stands for. */
type Entry = { readonly label: string; readonly type: string } & (
  | { readonly action: Action }
  | { readonly action?: undefined; readonly answers: readonly unknown[] }
);

const MAX_LISTED = 40;
/** A form that is one pick among up to this many has its options in the menu itself. */
const MAX_INLINED = 20;

function entriesOf({ game, match, seat }: Asking): Entry[] {
  const open = openActions(game, match, seat);
  return open.flatMap(({ type, form }): Entry[] => {
    if (!form)
      return listUpTo(game, match, seat, Infinity, [type]).actions.map((action) => ({
        label: action.input === null ? type : `${type} ${JSON.stringify(action.input)}`,
        type,
        action,
      }));
    const first = promptFor(game, match, seat, type, []);
    const prompt = first.ok ? first.value.prompt : undefined;
    if (open.length === 1 || prompt?.kind !== "one" || prompt.path.length > 0 || prompt.options.length > MAX_INLINED)
      return [{ label: `${type}…`, type, answers: [] }];
    return labelsOf(prompt).map((label, i) => ({ label: `${type} ${label}`, type, answers: [prompt.options[i]] }));
  });
}

/** If all inputs are numbers of one type of action, a typed number is the input itself, and the menu is not numbered. */
const isByInput = (entries: readonly Entry[]): boolean =>
  entries.every(({ type, action }) => type === entries[0].type && typeof action?.input === "number");

function menu(entries: readonly Entry[], most: number): string[] {
  if (isByInput(entries)) return [`${entries[0].type}: ${entries.map(({ action }) => action?.input).join(" ")}`];
  return numbered(
    entries.map(({ label }) => label),
    most,
  );
}

/** The next line. The end of the input is a way to quit. */
async function read({ terminal, seat, deadline }: Asking): Promise<string | typeof LATE> {
  return (await terminal.read(`seat ${seat}> `, deadline)) ?? "/quit";
}

const commandIn = (line: string): string => line.toLowerCase().replace(/^\//, "");

/** An action that is typed whole, the reason why its form refuses it, or undefined if the line names none. */
function typedAction(
  { game, match, seat }: Asking,
  entries: readonly Entry[],
  line: string,
): Action | string | undefined {
  const [, word = "", rest = ""] = line.match(/^(\S+)\s*(.*)$/) ?? [];
  const named = entries.filter(({ type }) => type.toLowerCase() === word.toLowerCase());
  const input = parseValue(rest || "null");
  if (named.length === 0 || named[0].action) return named.find(({ action }) => equal(action?.input, input))?.action;
  // Text that happens to be JSON, such as a number, is still text to a form that wants text.
  const tries = [input, rest].map((input) =>
    checkAction(compiledOf(game), match, seat, { type: named[0].type, input }),
  );
  const checked = tries.find(({ ok }) => ok) ?? tries[0];
  return checked.ok ? checked.value : checked.error.message;
}

/** The one listed action that has this line as its input. A number is left out, since it names a line of the menu. */
function actionWithInput(entries: readonly Entry[], line: string): Action | undefined {
  const input = parseValue(line);
  const found = entries.filter(({ action }) => equal(action?.input, input));
  return found.length === 1 && typeof input !== "number" ? found[0].action : undefined;
}

/** Asks for the rest of a form's answers. "back" is a step back from its first decision. */
async function fillIn(
  asking: Asking,
  entry: Entry & { answers: readonly unknown[] },
  isOnly: boolean,
): Promise<Chosen | "back"> {
  const { game, match, seat, terminal } = asking;
  const answers = [...entry.answers];
  /** For each answer that the person gave, how many came before it. */
  const given: number[] = [];
  for (let most = MAX_LISTED; ; ) {
    const next = promptFor(game, match, seat, entry.type, answers);
    if (answers.length === 0) unwrap(next);
    if (!next.ok) {
      terminal.say(next.error.message);
      if (given.length === 0) return "back";
      answers.length = given.pop() as number;
      continue;
    }
    if (next.value.action) return next.value.action;
    const { prompt } = next.value;
    // With no menu before it, the first decision is shown in any case, so that nothing is played unasked.
    const forced = isOnly && answers.length === 0 ? [] : forcedAnswer(prompt);
    answers.push(...forced);
    if (forced.length > 0) continue;

    terminal.say(...showPrompt(entry.type, prompt, most));
    let line = await read(asking);
    const takesBlank = prompt.kind === "text" && prompt.minLength === 0;
    while (line === "" && !takesBlank) line = await read(asking);
    if (line === LATE) return "late";
    // Any word may be meant as text, so there a command needs its slash.
    const command = prompt.kind === "text" && !line.startsWith("/") ? "" : commandIn(line);
    const isOption =
      "options" in prompt && labelsOf(prompt).some((label) => label.toLowerCase() === line.toLowerCase());
    const typed = isOnly && answers.length === 0 && prompt.kind !== "text" && typedAction(asking, [entry], line);
    most = command === "list" ? Infinity : MAX_LISTED;
    if (typeof typed === "object") return typed;
    if (isOption || !["quit", "resign", "undo", "back", "list"].includes(command)) {
      if (typed) terminal.say(typed);
      else {
        given.push(answers.length);
        answers.push(parseAnswer(line, prompt));
      }
    } else if (command === "quit") return "quit";
    else if (command === "resign") return RESIGN;
    else if (command === "undo") return UNDO;
    else if (command === "back") {
      if (given.length === 0) return "back";
      answers.length = given.pop() as number;
    }
  }
}

export async function choose(asking: Asking): Promise<Chosen> {
  const { match, seat, terminal } = asking;
  const entries = entriesOf(asking);
  const inTurn = match.active.includes(seat);
  const [first] = entries;
  while (inTurn && entries.length === 1 && !first.action) {
    const chosen = await fillIn(asking, first, true);
    if (chosen !== "back") return chosen;
  }
  const show = (most: number): void => {
    if (!inTurn)
      terminal.say(`Seat ${seat} may act out of turn. Press Enter to pass, or type "wait" to pass until its turn.`);
    terminal.say(...menu(entries, most));
  };
  show(MAX_LISTED);
  for (;;) {
    const line = await read(asking);
    if (line === LATE) return "late";
    const byInput = entries.find(({ action }) => action?.input === Number(line));
    const byName = entries.find(({ label }) => label.toLowerCase().replace(/…$/, "") === line.toLowerCase());
    const entry = /^\d+$/.test(line) ? (isByInput(entries) ? byInput : entries[Number(line) - 1]) : undefined;
    const typed = entry ? undefined : typedAction(asking, entries, line);
    if (typeof typed === "object" && !(byName && !byName.action)) return typed;
    const picked = entry ?? byName;
    const command = commandIn(line);
    if (picked) {
      const chosen = picked.action ?? (await fillIn(asking, picked, false));
      if (chosen !== "back") return chosen;
      show(MAX_LISTED);
    } else if (command === "quit") return command;
    else if (command === "resign") return RESIGN;
    else if (command === "undo") return UNDO;
    else if (command === "list") show(Infinity);
    else if (!inTurn && (command === "" || command === "pass")) return "pass";
    else if (!inTurn && command === "wait") return command;
    else if (typeof typed === "string") terminal.say(typed);
    else if (line) {
      const action = actionWithInput(entries, line);
      if (action) return action;
      const commands = `list, ${asking.game.undo ? "undo, " : ""}resign or quit`;
      terminal.say(`${JSON.stringify(line)} is not one of these actions. You may also type ${commands}.`);
    }
  }
}
