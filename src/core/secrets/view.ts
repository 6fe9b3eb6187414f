// Filters the state, events and steps down to what one viewer may see.

import { compiledOf } from "../define/compile.ts";
import { equal } from "../json/json.ts";
import { MAY, RESIGN, UNDO } from "../model/built-in.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { GameEvent, Match, Seat, Step } from "../model/match.ts";
import { blame } from "../model/result.ts";
import type { Visible } from "../model/rules.ts";
import { beginCall, endCall } from "../model/running.ts";

/** What a seat, or a spectator (null), may see of the state. Throws if the game's `view` does. */
export function viewFor<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  seat: Seat | null,
): T["view"] {
  return viewOf(game, match.state, seat);
}

export function viewOf(game: Game, state: unknown, seat: Seat | null): unknown {
  try {
    beginCall("view", game.id);
    return endCall(game.view ? game.view(state, seat) : state);
  } catch (error) {
    throw blame(`view of ${game.id}`, error);
  }
}

export function eventFor(game: Game, event: GameEvent, seat: Seat | null): GameEvent | null {
  try {
    beginCall("viewEvent", game.id);
    return endCall(game.viewEvent ? (game.viewEvent(event, seat) ?? null) : game.view ? null : event);
  } catch (error) {
    throw blame(`viewEvent of ${game.id}`, error);
  }
}

/**
 * One list of steps as a seat, or a spectator (null), may see it. A step that shows the viewer
 * nothing is left out, since its being there would tell a secret.
 */
export function stepsFor<T extends GameTypes>(
  game: Game<T>,
  steps: readonly Step<NoInfer<T["state"]>, NoInfer<T["event"]>>[],
  seat: Seat | null,
): Step<T["view"], T["viewEvent"]>[] {
  const shown: Step[] = [];
  // For each step, the nearest one that is left among itself and its causes.
  let nearestShown: (number | null)[] = [];
  let hidden: boolean[] = [];
  let base = 0;
  for (const step of steps) {
    const root = step.type === "setup" || step.type === "action";
    if (root) {
      // Lists may be joined end to end, as `replay` gives them.
      nearestShown = [];
      hidden = [];
      base = shown.length;
    }
    const cause = step.cause === null ? null : (nearestShown[step.cause] ?? null);
    const events = step.events.flatMap((event) => eventFor(game, event, seat) ?? []);
    const stateAfter = viewOf(game, step.stateAfter, seat);
    const drop =
      step.type === "halt"
        ? !!game.view && hidden[step.cause ?? hidden.length - 1]
        : !root && events.length === 0 && equal(stateAfter, shown.at(-1)?.stateAfter);
    hidden.push(drop);
    nearestShown.push(drop ? cause : shown.length - base);
    if (drop) continue;
    const depth = root ? 0 : cause === null ? 1 : shown[base + cause].depth + 1;
    shown.push({ ...namesFor(game, step, seat), depth, cause, events, stateAfter });
  }
  return shown;
}

/** The fields that say what a step was, as far as the viewer may know. */
function namesFor(game: Game, step: Step, seat: Seat | null): Pick<Step, "type" | "label" | "seat" | "action"> {
  const open = !game.view || visibilityOf(game, step, seat);
  if (open === true) return step;
  const { type, action } = step;
  if (action === undefined) return { type, label: type };
  if (step.seat === seat) return { type, label: action.type, seat: step.seat, action };
  return { type, label: open === "type" ? action.type : type, seat: step.seat };
}

export function visibilityOf(game: Game, step: Step, seat: Seat | null): Visible["public"] {
  const { actions, triggers, watchers } = compiledOf(game);
  const type = step.action?.type;
  if (type === RESIGN.type || type === UNDO.type) return true;
  if (step.type === "halt" || step.type === "setup") return false;
  try {
    let rule: Visible | undefined;
    if (type === MAY) rule = triggers.find(({ id }) => id === step.rule);
    else if (type !== undefined) rule = actions.get(type)?.source;
    else if (step.script !== undefined) rule = game.scripts?.[step.script];
    else if (step.type === "trigger") rule = triggers.find(({ id }) => id === step.trigger);
    else rule = watchers.find((watcher) => watcher.rules(step.stateAfter).includes(step.rule as string));
    beginCall("public", type ?? step.trigger ?? step.label);
    return endCall(typeof rule?.public === "function" ? rule.public(step, seat) : rule?.public);
  } catch (error) {
    throw blame(`public of "${type ?? step.trigger ?? step.rule}"`, error);
  }
}
