// What the server and local play need in order to act for a seat. The core itself has no clock.
import { compiledOf } from "../define/compile.ts";
import { copy } from "../json/json.ts";
import { cascadeAsking, type LiveMatch } from "../model/engine-state.ts";
import { ORDERED_TRIES } from "../model/form.ts";
import type { Game } from "../model/game.ts";
import type { Action, Match, OpenChoice, Seat } from "../model/match.ts";
import { fail, type Result, refusal } from "../model/result.ts";
import { calling, listInputs, withForm } from "./inputs.ts";
import { checkAction, offeredTo } from "./legal.ts";

/** The question that a seat must answer now. `serial` stays the same while it is open, and differs from the last one's. */
export function questionFor(
  game: Game,
  match: Match,
  seat: Seat,
): { choice: OpenChoice; serial: number; withinMs?: number } | null {
  const cascade = cascadeAsking(match as LiveMatch, seat);
  if (cascade === undefined) return null;
  const { choice, serial } = cascade;
  return { choice: { ...choice, seat }, serial, withinMs: compiledOf(game).actions.get(choice.type)?.source.withinMs };
}

/** The `otherwise` of a seat's open question, as a legal action. */
export function otherwiseFor(game: Game, match: Match, seat: Seat): Result<Action> {
  const choice = questionFor(game, match, seat)?.choice;
  const otherwise = choice && compiledOf(game).actions.get(choice.type)?.source.otherwise;
  if (!choice || !otherwise) return fail("illegal-action", `Seat ${seat} has no open question with otherwise.`);
  return checked(game, match, seat, "otherwise", `action "${choice.type}"`, () => ({
    type: choice.type,
    input: otherwise(match.state, seat, choice.about),
  }));
}

/** What the game plays for a seat whose time is up: its question's `otherwise`, or else `onTimeout`. */
export function timeoutActionFor(game: Game, match: Match, seat: Seat): Result<Action> {
  const answer = otherwiseFor(game, match, seat);
  if (answer.ok || !game.onTimeout) return answer;
  return checked(game, match, seat, "onTimeout", game.id, () => game.onTimeout?.(match.state, seat));
}

function checked(
  game: Game,
  match: Match,
  seat: Seat,
  field: string,
  owner: string,
  make: () => unknown,
): Result<Action> {
  try {
    const result = checkAction(compiledOf(game), match as LiveMatch, seat, copy(calling(field, owner, make)));
    return result.ok
      ? result
      : fail("misuse", `The ${field} of ${owner} gave an action that is not legal: ${result.error.message}`);
  } catch (error) {
    return refusal(error);
  }
}

/** The answer to a seat's open question, if there is no other that it could give. */
export function soleAnswer(game: Game, before: Match, seat: Seat): Action | null {
  const match = before as LiveMatch;
  const choice = questionFor(game, match, seat)?.choice;
  if (choice === undefined) return null;
  const [rule] = offeredTo(compiledOf(game), match, seat);
  // `allows` may accept more than `choices` lists, and so may free text.
  let mayHaveMore = rule.allows !== undefined;
  withForm(rule, match, seat, choice.about, undefined, (form) => {
    let seen = 0;
    form.some(
      () => ++seen > (rule.refuse ? ORDERED_TRIES : 1),
      () => (mayHaveMore = true),
    );
    mayHaveMore ||= seen > ORDERED_TRIES;
  });
  const inputs = mayHaveMore ? [] : listInputs(rule, match, seat, choice.about, 2);
  return inputs.length === 1 ? { type: rule.type, input: copy(inputs[0] ?? null) } : null;
}
