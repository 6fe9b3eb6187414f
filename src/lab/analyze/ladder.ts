// Measures how much more search helps: a bot plays itself at budgets that are a factor of four apart.

import type { LoadedGame } from "knockon/bots/node";
import { contest } from "../arena/arena.ts";
import { type PlaySettings, type Prepared, prepare } from "../arena/plan.ts";
import type { RunSettings } from "../arena/run.ts";
import type { Executor } from "../arena/thread-executor.ts";
import { eloLead } from "../stats/ratings.ts";
import type { Estimate } from "../stats/tally.ts";

/** One budget of the analysis's bot, against the budget before it or, for the least, against random play. */
export interface Rung {
  readonly bot: string;
  readonly against: string;
  readonly games: number;
  readonly share: Estimate;
  /** In Elo points above random play: the sum of the leads up to here. */
  readonly rating: Estimate;
  readonly meanMs: number;
}

const FACTORS = [1 / 16, 1 / 4, 1, 4];

export interface Ladder {
  readonly game: LoadedGame;
  /** The self-play whose bot and budget the ladder is built around. */
  readonly base: Prepared;
  readonly games: number;
}

export async function playLadder(executor: Executor, settings: PlaySettings & RunSettings, ladder: Ladder) {
  const { game, base, games } = ladder;
  const [{ iterations, timeMs = 0 }] = base.plan.bots;
  const budgets = new Set(FACTORS.map((factor) => Math.max(1, Math.round(factor * (iterations ?? timeMs)))));
  const rungs: Rung[] = [];
  let below = "random";
  let [value, down, up] = [0, 0, 0];
  for (const budget of budgets) {
    const name = `${base.sources.bots[0]}@${budget}${iterations === undefined ? "ms" : ""}`;
    const step = rungs.length + 1;
    const prepared = await prepare(game, [name, below], {
      ...settings,
      seats: base.plan.seats,
      seed: `${base.plan.seed} rung ${step}`,
    });
    const resume = settings.resume === undefined ? undefined : `${settings.resume}.${step}`;
    const stage = `ladder ${step} of ${budgets.size}`;
    const { bots, pairs } = await contest(
      executor,
      { ...settings, resume, records: undefined },
      { prepared, games, stage },
    );
    const [{ share, games: meetings }] = pairs;
    const lead = eloLead(share.value, meetings);
    value += lead;
    // The rungs are independent, so their errors add in squares.
    down = Math.hypot(down, lead - eloLead(share.low, meetings));
    up = Math.hypot(up, eloLead(share.high, meetings) - lead);
    const rating = { value, low: value - down, high: value + up };
    rungs.push({ bot: bots[0].name, against: bots[1].name, games, share, rating, meanMs: bots[0].meanMs });
    below = name;
  }
  return rungs;
}
