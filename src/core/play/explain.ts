import { asList } from "../define/compile.ts";
import { type LiveMatch, pausedCascades } from "../model/engine-state.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Match, Played, Seat } from "../model/match.ts";
import type { Result } from "../model/result.ts";
import { type Miss, MissLog, type MissPlace, type PlacedMiss } from "../resolve/misses.ts";
import { Recorder } from "../resolve/recorder.ts";
import { actWith } from "./play.ts";

export interface Explained<State = unknown, Event = unknown> extends Played<State, Event> {
  readonly misses: readonly Miss[];
  /** One for each of `misses`. `explain` always gives them. */
  readonly places?: readonly MissPlace[];
}

const UNHEARD: MissPlace = { event: null, step: null };

/**
 * `act`, and why each trigger that did not fire did not. It reads the true match, so for a game
 * with secrets show it only to its author; a player's version is `explain` on `imagine(…).match`.
 */
export function explain<T extends GameTypes>(
  game: Game<T>,
  match: Match<NoInfer<T["state"]>>,
  seat: Seat,
  action: NoInfer<T["action"]>,
): Result<Explained<T["state"], T["event"]>> {
  const recorder = new Recorder(game, match as LiveMatch);
  recorder.misses = new MissLog();
  const { heard } = recorder.misses;
  const result = actWith(recorder, game, match, seat, action);
  if (!result.ok) return result;
  const waiting = pausedCascades(result.value.match as LiveMatch).flatMap(({ task, agenda }) => [task, ...agenda]);
  const placed = (game.triggers ?? []).flatMap(({ id, on }, place): PlacedMiss[] => {
    const own = heard.filter(([{ trigger }]) => trigger === id);
    if (own.length > 0 || result.value.steps.some(({ trigger }) => trigger === id)) return own;
    const waits = waiting.some((task) => task.kind === "firing" && task.trigger === place);
    const reason = waits ? "waiting" : "not-heard";
    return [[{ trigger: id, reactor: null, event: asList(on).join(", "), reason }, UNHEARD]];
  });
  const [misses, places] = [placed.map(([miss]) => miss), placed.map(([, place]) => place)];
  return { ok: true, value: { ...result.value, misses, places } };
}
