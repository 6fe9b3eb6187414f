// Walks an action one decision at a time, for the server and for clients that have the rules.

import { type ActionRule, type Game, type Match, openActions, promptFor, type Result, type Seat } from "knockon";
import { type Engine, refusal } from "../core/internal.ts";
import type { Draft, Walk } from "../protocol/messages.ts";
import type { Hosted } from "./decisions.ts";

/** The draft after `answers` or, with no `type`, a fresh draft of each action that the seat can take. */
export const draftsFor = (game: Game, match: Match, seat: Seat, walk: Walk): Result<Draft[]> =>
  draftsWith({ openActions, promptFor }, game, match, seat, walk);

/** As `draftsFor`, for the online client, which does not import the engine. */
export function draftsWith(
  engine: Pick<Engine, "openActions" | "promptFor">,
  game: Game,
  match: Match,
  seat: Seat,
  { type, answers = [] }: Walk,
): Result<Draft[]> {
  const drafts: Draft[] = [];
  const given = type === undefined ? [] : [...answers];
  try {
    for (const each of type === undefined ? engine.openActions(game, match, seat).map((open) => open.type) : [type]) {
      const next = engine.promptFor(game, match, seat, each, given);
      const anytime = !!(game.actions[each] as ActionRule | undefined)?.anytime;
      if (next.ok) drafts.push({ type: each, anytime, answers: given, ...next.value });
      // An action with no input may be open, and still be turned down by its `refuse`.
      else if (type !== undefined || next.error.code !== "illegal-action") return next;
    }
  } catch (error) {
    return refusal(error);
  }
  return { ok: true, value: drafts };
}

/** As `draftsFor`, but a question that the host is about to answer by itself is not offered. */
export function offeredDrafts(game: Game, { match, decisions }: Hosted, seat: Seat, walk: Walk): Result<Draft[]> {
  const drafts = draftsFor(game, match, seat, walk);
  const { question } = decisions[seat];
  if (!drafts.ok || walk.type !== undefined || question?.autoMs === undefined) return drafts;
  return { ok: true, value: drafts.value.filter(({ type }) => type !== question.type) };
}
