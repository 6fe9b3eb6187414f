// Tracks what the match wants from each seat, from one version to the next. That decides which actions are stale, when a
// bot must think again, and when a clock or a deadline starts. It is computed from the log alone.

import { type Action, createRandom, type Flow, type Game, type Seat, type Timeline, UNDO } from "knockon";
import { isAnytime, questionFor, soleAnswer } from "../core/internal.ts";

/** A question that a seat has been asked. Times are milliseconds since 1970. */
export interface Question {
  /** The same for as long as the question is open. */
  readonly serial: number;
  readonly type: string;
  readonly askedAt: number;
  /** Whether an `anytime` action led to it. */
  readonly aside: boolean;
  readonly withinMs?: number | undefined;
  /** Set if it has one possible answer, in a game with secrets: how long to wait before giving that answer. */
  readonly autoMs?: number | undefined;
}

/** What the match wants from one seat. */
export interface Decision {
  /** The version at which it began. An action that names an earlier one is stale. */
  readonly since: number;
  /**
   * The version since which the match has waited for an action of the seat's turn, or null. It stays the same through an
   * interruption, such as another seat's question or a time with no legal action.
   */
  readonly owedSince: number | null;
  readonly question: Question | null;
}

/** A match at one version, as far as its decisions go. */
export interface Decisions<M extends Flow = Flow> {
  readonly version: number;
  readonly match: M;
  /** By seat. */
  readonly decisions: readonly Decision[];
  /** The action that led here. It is `aside` if it was an `anytime` action, or answered a question that one asked. */
  readonly last: { readonly seat: Seat; readonly type: string; readonly aside: boolean } | null;
}

/** An action as it was taken. */
export interface Taken {
  readonly seat: Seat;
  readonly type: string;
  readonly anytime: boolean;
}

const NO_DECISION: Decision = { since: 0, owedSince: null, question: null };

/** The decisions after an action or, with no `before`, at the start. `questionOf` gives a seat's open question. */
export function nextDecisions<M extends Flow>(
  before: Decisions | null,
  { version, match }: Pick<Decisions<M>, "version" | "match">,
  taken: Taken | null,
  questionOf: (seat: Seat, aside: boolean) => Question | null,
): Decisions<M> {
  const answered = taken && before?.decisions[taken.seat].question;
  const isAnswer = !!answered && answered.type === taken.type;
  const aside = isAnswer ? answered.aside : !!taken?.anytime;
  const sameTurn = match.turn === before?.match.turn && match.phase === before.match.phase && !match.outcome;
  const decisions: Decision[] = [];
  for (let seat = 0; seat < match.seats; seat++) {
    const old = before?.decisions[seat] ?? NO_DECISION;
    const active = match.active.includes(seat);
    const question = active ? questionOf(seat, aside) : null;
    const hasActed = seat === taken?.seat && !aside && !isAnswer;
    const stillOwed = sameTurn && !hasActed ? old.owedSince : null;
    const owedSince = stillOwed ?? (active && !question ? version : null);
    const same = seat !== taken?.seat && owedSince === old.owedSince && question?.serial === old.question?.serial;
    decisions.push({ since: same ? old.since : version, owedSince, question });
  }
  return { version, match, decisions, last: taken && { seat: taken.seat, type: taken.type, aside } };
}

/**
 * Whether an action that was chosen at `version` is too old. An `anytime` action must name the newest version, since
 * any action may have changed the offer that it accepts.
 */
export function isStale(game: Game, position: Decisions, seat: Seat, type: string, version: number): boolean {
  const oldest = isAnytime(game, type) ? position.version : position.decisions[seat].since;
  return version < oldest || version > position.version;
}

export const staleMessage = ({ version: now }: Decisions, version: number): string =>
  `The match has moved on since this action was chosen: it is at version ${now}, not ${version}.`;

/** A whole match with its decisions, as the server and local play hold it. It is JSON. */
export interface Hosted extends Timeline, Decisions<Timeline["match"]> {
  /** The match's seed, which keeps the pauses before automatic answers secret, and the same on every node. */
  readonly seed: string;
  /** For each entry of `past`, the questions that were open then. Undo reopens them with their old deadlines. */
  readonly pastQuestions: readonly (readonly (Question | null)[])[];
  /** By seat, how long its latest real answers took. */
  readonly answerMs: readonly (readonly number[])[];
}

/** An action as a log has it. `fallback` says why it was taken for the seat, if it was. */
export interface Logged {
  readonly seat: Seat;
  readonly action: Pick<Action, "type">;
  readonly at: number;
  readonly fallback?: string | null | undefined;
}

/** Typical times for an answer, which stand in for a seat's own until it has given three. */
const USUAL_ANSWER_MS = [1500, 2000, 3000];
/** The range of the pause before an automatic answer. */
const AUTO_MS = { least: 1000, most: 15_000 };
const ANSWERS_KEPT = 8;

export function firstHosted(game: Game, match: Timeline["match"], seed: string, at: number): Hosted {
  const known = { version: 0, match, past: [], seed, pastQuestions: [], answerMs: [] };
  return { ...known, ...nextDecisions(null, known, null, (seat) => openQuestion(game, known, seat, at, false)) };
}

export function nextHosted(
  game: Game,
  before: Hosted,
  after: Timeline,
  { seat, action, at, fallback }: Logged,
): Hosted {
  const { type } = action;
  const undoes = type === UNDO.type;
  // An answer that the deadline gave cannot be taken back, or the deadline would fire twice.
  const past = fallback === "deadline" ? [] : (after.past ?? []);
  const { question } = before.decisions[seat];
  let { answerMs, pastQuestions } = before;
  if (game.view && question?.type === type && question.autoMs === undefined && !fallback) {
    const own = [...(answerMs[seat] ?? []), at - question.askedAt].slice(-ANSWERS_KEPT);
    answerMs = before.decisions.map((_, other) => (other === seat ? own : (before.answerMs[other] ?? [])));
  }
  const reopened = undoes ? pastQuestions.at(-1) : undefined;
  if (past.length === 0) pastQuestions = [];
  else if (undoes) pastQuestions = pastQuestions.slice(0, -1);
  else pastQuestions = [...pastQuestions, before.decisions.map((old) => old.question)].slice(-past.length);

  // What a clock plays counts as the seat's action whatever its type, or the clock would stay at zero.
  const anytime = fallback !== "timeout" && isAnytime(game, (undoes && before.past?.at(-1)?.action.type) || type);
  const { seed } = before;
  const known = { version: before.version + 1, match: after.match, seed, answerMs };
  const { version, match, decisions, last } = nextDecisions(before, known, { seat, type, anytime }, (other, aside) =>
    openQuestion(game, known, other, at, aside, [before.decisions[other].question, reopened?.[other]]),
  );
  return { version, match, past, decisions, last, seed, pastQuestions, answerMs };
}

/** A seat's open question: one of `earlier` if it is the same, and otherwise one that is asked at `at`. */
function openQuestion(
  game: Game,
  { match, version, seed, answerMs }: Pick<Hosted, "match" | "version" | "seed" | "answerMs">,
  seat: Seat,
  at: number,
  aside: boolean,
  earlier: readonly (Question | null | undefined)[] = [],
): Question | null {
  const open = questionFor(game, match, seat);
  if (!open) return null;
  const { serial, withinMs, choice } = open;
  const known = earlier.find((question) => question?.serial === serial);
  // Asked afresh at each version, since another seat's action may give the question more answers, or fewer.
  const automatic = game.view && soleAnswer(game, match, seat);
  const autoMs = automatic
    ? (known?.autoMs ?? automaticPauseMs(answerMs[seat] ?? [], `${seed} ${version} ${seat}`))
    : undefined;
  return { ...(known ?? { serial, type: choice.type, askedAt: at, aside, withinMs }), autoMs };
}

/** A time like those that the seat's real answers have taken, so that the others cannot tell that it had no choice. */
function automaticPauseMs(answerMs: readonly number[], seed: string): number {
  const random = createRandom(seed);
  const like = random.pick([...answerMs, ...USUAL_ANSWER_MS.slice(answerMs.length)]);
  const usual = Math.min(Math.max(like, AUTO_MS.least / 0.75), AUTO_MS.most / 1.25);
  return Math.round((usual * (750 + random.int(501))) / 1000);
}
