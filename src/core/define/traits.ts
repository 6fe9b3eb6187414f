import type { Game } from "../model/game.ts";
import { compiledOf } from "./compile.ts";

type Traits = Readonly<Record<"forms" | "anytime" | "scripts" | "deadlines", boolean>>;

const cache = new WeakMap<Game, Traits>();

/** Which of the engine's optional parts a game uses. */
export function traitsOf(game: Game): Traits {
  const known = cache.get(game);
  if (known) return known;
  const { actions, scripts } = compiledOf(game);
  const rules = [...actions.values()];
  const traits = {
    forms: rules.some(({ input }) => input),
    anytime: rules.some(({ anytime }) => anytime),
    scripts: scripts.size > 0,
    deadlines: rules.some(({ source }) => source.withinMs),
  };
  cache.set(game, traits);
  return traits;
}

/** Whether a seat may take this type of action out of turn. */
export const isAnytime = (game: Game, type: string): boolean => !!compiledOf(game).actions.get(type)?.anytime;
