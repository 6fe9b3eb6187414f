// The work that compare.ts measures. Each side imports an instance of its own, or the two would teach the compiler each
// other's objects.
import type * as Core from "knockon";
import type * as Bots from "knockon/bots";
import { entryOf } from "./earlier.ts";
import type { Contestant } from "./race.ts";

export interface Work {
  /** "playouts" picks actions at random, "listing" lists them all first, and "act" also records the steps. */
  readonly kind: "playouts" | "listing" | "act" | "mcts";
  /** The name of a shipped game's export, or the URL of a module whose default export is the game. */
  readonly game: string;
  readonly options?: unknown;
  readonly iterations?: number;
}

/** Its units are actions, or iterations. */
export async function contestantFor(
  root: string,
  { kind, game: name, options, iterations = 1 }: Work,
): Promise<Contestant> {
  const core: typeof Core = await import(entryOf(root, "knockon"));
  const { mcts, runBot }: typeof Bots = await import(entryOf(root, "knockon/bots"));
  const { act, legalActions, simulate, situationFor, unwrap } = core;
  const game: Core.Game = (await import(entryOf(root, "knockon/games")))[name] ?? (await import(name)).default;
  const seats = Math.max(game.seats.min, Math.min(2, game.seats.max));
  const opening = unwrap(core.start(game, { seed: "bench", seats, options })).match;
  const random = core.createRandom("bench");
  let searches = 0;
  const contestants: Record<Work["kind"], Contestant> = {
    playouts() {
      const world = simulate(game, opening);
      let actions = 0;
      for (; !world.match.outcome; actions++) world.apply(world.randomAction(random));
      return actions;
    },
    listing() {
      const world = simulate(game, opening);
      let actions = 0;
      for (; !world.match.outcome; actions++) world.apply(random.pick(world.legalActions()));
      return actions;
    },
    act() {
      let actions = 0;
      for (let match = opening; !match.outcome; actions++) {
        const [seat] = match.active;
        match = unwrap(act(game, match, seat, random.pick(legalActions(game, match, seat)))).match;
      }
      return actions;
    },
    async mcts() {
      const [seat] = opening.active;
      // A game without secrets needs no list, and a host gives it none.
      const legal = game.view ? legalActions(game, opening, seat) : undefined;
      const situation = situationFor(game, opening, seat);
      const { fallback, detail } = await runBot({
        game,
        bot: mcts,
        situation,
        legal,
        seed: `${searches++}`,
        iterations,
      });
      if (fallback) throw new Error(detail);
      return iterations;
    },
  };
  return contestants[kind];
}
