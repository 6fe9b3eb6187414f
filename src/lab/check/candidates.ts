// The actions that the check tries for a seat. A list of `choices` is taken whole, and so is a small form. A larger form
// is walked a few times at random, with its ends and limits more likely than their share, since faults gather there.

import {
  type Action,
  type Game,
  type Match,
  openActions,
  type Prompt,
  promptFor,
  type Random,
  type Seat,
  unwrap,
} from "knockon";
import { checkAction, compiledOf, listUpTo } from "../../core/internal.ts";
import { canonical } from "./paths.ts";

const SMALL = 24;
const WALKS = 4;
/** How many walks may end in a refusal, before the form is searched in order for inputs. */
const MAX_WALKS = 40;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** A whole number from 0 to `most`. Half of the time it is one of those two. */
const upTo = (most: number, random: Random): number =>
  random.int(2) === 0 ? random.pick([0, most]) : Math.floor(random.next() * (most + 1));

function answerTo(prompt: Prompt, random: Random): unknown {
  switch (prompt.kind) {
    case "one":
      return random.pick(prompt.options);
    case "some":
      return random.shuffle([...prompt.options]).slice(0, prompt.min + upTo(prompt.max - prompt.min, random));
    case "number": {
      const steps = upTo(Math.floor((prompt.max - prompt.min) / prompt.step), random);
      return Number((prompt.min + steps * prompt.step).toPrecision(15));
    }
    case "text": {
      if (prompt.suggest.length > 0 && random.int(4) > 0) return random.pick(prompt.suggest);
      const length = prompt.minLength + upTo(Math.min(prompt.maxLength - prompt.minLength, 200), random);
      return Array.from({ length }, () => random.pick(LETTERS)).join("");
    }
  }
}

/** Undefined if the walk is refused. Throws what a rule throws. */
function walk(game: Game, match: Match, seat: Seat, type: string, random: Random): Action | undefined {
  for (const answers: unknown[] = []; ; ) {
    const next = promptFor(game, match, seat, type, answers);
    if (!next.ok && next.error.code === "illegal-action") return undefined;
    const { action, prompt } = unwrap(next);
    if (action) return action;
    answers.push(answerTo(prompt, random));
  }
}

/** Legal actions of one type: all of them, or a few of a large form's. */
export function candidatesOf(game: Game, match: Match, seat: Seat, type: string, random: Random): Action[] {
  const isForm = !!game.actions[type]?.input;
  const { actions, count } = listUpTo(game, match, seat, isForm ? SMALL : Infinity, [type]);
  if (!isForm) return actions;
  // A small form is walked once too, since its list has no text but the suggestions.
  const wanted = count <= SMALL ? 1 : WALKS;
  const walked: Action[] = [];
  for (let tries = 0; tries < MAX_WALKS && walked.length < wanted; tries++) {
    const action = walk(game, match, seat, type, random);
    if (action) walked.push(action);
  }
  return count <= SMALL || walked.length === 0 ? [...actions, ...walked] : walked;
}

export function candidates(game: Game, match: Match, seat: Seat, random: Random): Action[] {
  return openActions(game, match, seat).flatMap(({ type }) => candidatesOf(game, match, seat, type, random));
}

/** A test of whether a seat is offered an action. It goes by `choices` and not by `allows`, which may be at fault. */
export function offeredTo(game: Game, match: Match, seat: Seat): (action: Action) => boolean {
  const listed = new Map<string, Set<string>>();
  return ({ type, input }) => {
    if (game.actions[type]?.input) return checkAction(compiledOf(game), match, seat, { type, input }).ok;
    const inputs =
      listed.get(type) ??
      new Set(listUpTo(game, match, seat, Infinity, [type]).actions.map((it) => canonical(it.input)));
    listed.set(type, inputs);
    return inputs.has(canonical(input));
  };
}
