import { equal } from "../json/json.ts";
import type { Game, GameTypes } from "../model/game.ts";
import type { Played, Seat, Step } from "../model/match.ts";
import { type Result, refusal } from "../model/result.ts";
import { actWith } from "../play/play.ts";
import { createRandom } from "../random/random.ts";
import { Recorder } from "../resolve/recorder.ts";
import { type Situation, sampleMatch } from "./situation.ts";
import { stepsFor } from "./view.ts";

export const SAMPLES = 24;

export interface Preview<View = unknown, Event = unknown> {
  readonly steps: readonly Step<View, Event>[];
  /** What decides the step after the last. Null if the list is whole. */
  readonly stopped: "chance" | "secret" | "choice" | null;
}

/**
 * The steps that an action would set off, as far as its seat can know them. Secrets are found by
 * trying the action on samples, so a rare trap may go unforeseen; the true match is never used.
 */
export function preview<T extends GameTypes>(
  game: Game<T>,
  situation: Situation<NoInfer<T["view"]>>,
  action: NoInfer<T["action"]>,
): Result<Preview<T["view"], T["viewEvent"]>> {
  const seat = situation.seat ?? situation.active[0];
  try {
    const random = createRandom("preview");
    const tries: Result<Preview>[] = [];
    while (tries.length < (game.view ? SAMPLES : 1)) {
      const match = sampleMatch(game, situation, random);
      const recorder = new Recorder(game, match);
      recorder.guessing = false;
      const result = actWith(recorder, game, match, seat, action);
      tries.push(
        result.ok ? { ok: true, value: untilChance(game, result.value, recorder.chance, situation.seat) } : result,
      );
    }
    return commonPart(tries) as Result<Preview<T["view"], T["viewEvent"]>>;
  } catch (error) {
    return refusal(error);
  }
}

function untilChance(game: Game, { match, steps }: Played, chance: number, viewer: Seat | null): Preview {
  const stopped = chance < steps.length ? "chance" : match.choice ? "choice" : null;
  return { steps: stepsFor(game, steps.slice(0, chance), viewer), stopped };
}

/** What all the tries have in common. */
function commonPart(tries: readonly Result<Preview>[]): Result<Preview> {
  const previews = tries.flatMap((result) => (result.ok ? [result.value] : []));
  const [first] = previews;
  if (first === undefined) return tries[0];
  if (previews.length < tries.length) return { ok: true, value: { steps: [], stopped: "secret" } };
  if (previews.every((other) => equal(first, other))) return tries[0];
  const fork = first.steps.findIndex((step, i) => previews.some((other) => !equal(step, other.steps[i])));
  return { ok: true, value: { steps: fork < 0 ? first.steps : first.steps.slice(0, fork), stopped: "secret" } };
}
