// Where a player stands in an action, from the draft and the clicks that led to it; and where a further click leads.
import type { Result } from "knockon";
import type { Draft } from "knockon/client";
import { bindingOf, type Move, type Offered, offeredBy, type Situation } from "./controls.ts";
import { type Option, type Question, questionOf } from "./question.ts";

/** A click that has been taken. */
export interface Press {
  readonly key: string;
  readonly move: Move;
  /** The draft's answers before it, or null if it opened the draft. */
  readonly from: readonly unknown[] | null;
}

/** The draft after some answers, or the reason why they are refused. */
export type Walk = (type: string, answers: readonly unknown[]) => Promise<Result<Draft>>;

export interface Stage extends Offered {
  /** The question that is being answered. Null while there are several actions to choose from, or none. */
  readonly question: Question | null;
  readonly situation: Situation;
  /** The clicks that still hold, and those of them that picked items for this question. */
  readonly presses: readonly Press[];
  readonly picks: readonly Press[];
  /** With one thing picked up: the others that could be picked up instead. */
  readonly instead: ReadonlyMap<string, Move>;
}

export interface StageSource {
  readonly offers: readonly Draft[];
  readonly draft: Draft | null;
  readonly presses: readonly Press[];
  /** Options that answer several prompts at once. Undefined while they are being looked for. */
  joined(draft: Draft): readonly Option[] | null | undefined;
}

export function stageOf({ offers, draft, joined, ...source }: StageSource, given: Omit<Situation, "earlier">): Stage {
  const depth = draft?.answers.length ?? 0;
  // The draft loses answers when another seat's action spoils them.
  const presses = source.presses.filter(
    ({ move, from }) => move.type === draft?.type && (move.answers ?? from ?? []).length <= depth,
  );
  const picks = presses.filter(({ move, from }) => !move.answers && (from?.length ?? 0) === depth);
  const situation = { ...given, earlier: presses.map(({ move }) => move) };

  function ask(one: Draft, picked: readonly unknown[]): Question[] {
    const options = joined(one);
    const plain = questionOf(one, picked, given.table);
    return options === undefined ? [] : [options ? { ...plain, field: options[0].field, options } : plain];
  }
  const picked = picks.map(({ move }) => move.value);
  const questions = draft ? ask(draft, picked) : offers.flatMap((offer) => ask(offer, []));
  // The only action that the viewer is waited for needs no click to open it.
  const [only, ...others] = offers.filter(({ anytime }) => !anytime);
  const opened = draft ?? (others.length === 0 && only?.prompt ? only : null);
  const question = questions.find((one) => one.draft === opened) ?? null;

  const instead = new Map<string, Move>();
  if (presses.length === 1 && presses[0].move.binding?.sure && !question?.pool) {
    const first = offers.filter(({ type }) => type === draft?.type).flatMap((offer) => ask(offer, []));
    for (const [key, [move]] of offeredBy(first, null, { ...given, earlier: [] }).moves) instead.set(key, move);
  }
  return { ...offeredBy(questions, question, situation), question, situation, presses, picks, instead };
}

/** The draft after a move, past every question that has only one answer. A cell is always clicked, as in chess. */
export async function draftAfter(
  move: Move,
  answers: readonly unknown[],
  situation: Situation,
  walk: Walk,
): Promise<Result<Draft>> {
  if (move.action) return { ok: true, value: { type: move.type, anytime: false, answers: [], action: move.action } };
  const result = await walk(move.type, answers);
  if (!result.ok || answers.length === 0 || result.value.prompt?.kind === "text") return result;
  const question = questionOf(result.value, [], situation.table);
  const [only, ...others] = [
    ...question.options.map((option) => option.answers),
    ...(question.confirmed ? [question.confirmed] : []),
  ];
  if (!only || others.length > 0) return result;
  const binding = bindingOf(question, question.options, { ...situation, earlier: [...situation.earlier, move] });
  return binding?.kind === "cell" ? result : draftAfter(move, only, situation, walk);
}
