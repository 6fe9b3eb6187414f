import { loadGame } from "knockon/bots/node";
import { badSetting, whole } from "../settings.ts";
import type { Verdict } from "../stats/sequential.ts";
import { Balance, type BalanceResult } from "./balance.ts";
import { type PlaySettings, type Prepared, prepare } from "./plan.ts";
import type { MatchResult } from "./play.ts";
import { type Points, pointsOf } from "./points.ts";
import { type RunSettings, runMatches, withExecutor } from "./run.ts";
import { Schedule } from "./schedule.ts";
import { type BotResult, type PairResult, Standings } from "./standings.ts";
import type { Executor } from "./thread-executor.ts";

export const MAX_MATCHES = 1_000_000_000;

export interface ArenaOptions extends PlaySettings, RunSettings {
  /** A shipped game's id, or a file. Other threads must load it, so it cannot be the game itself. */
  readonly game: string | URL;
  /** Ids or files. "mcts@400" and "mcts@50ms" have budgets of their own. */
  readonly bots: readonly (string | URL)[];
  /** 100 by default. With `untilDecided` it is the most, and 10,000 by default. */
  readonly games?: number | undefined;
  /** For two bots: stops as soon as there is a verdict. */
  readonly untilDecided?: boolean | undefined;
  /** Two bots are even if their shares are this near to a half. 0.05 by default. */
  readonly margin?: number | undefined;
}

export interface ArenaResult extends BalanceResult {
  readonly game: string;
  readonly seed: string;
  /** In the order given. */
  readonly bots: readonly BotResult[];
  readonly pairs: readonly PairResult[];
  /** null unless there are exactly two bots. */
  readonly verdict: Verdict | null;
}

/** Plays bots against each other. */
export async function arena(options: ArenaOptions): Promise<ArenaResult> {
  const { untilDecided = false, games = untilDecided ? 10_000 : 100, margin = 0.05 } = options;
  whole("games", games, 1, MAX_MATCHES);
  if (!(margin > 0 && margin < 0.5)) badSetting(`margin must be above 0 and below 0.5, not ${margin}.`);
  const records = options.records !== undefined;
  const prepared = await prepare(await loadGame(options.game), options.bots, options, { records });
  if (untilDecided && options.bots.length !== 2)
    badSetting(`Playing until it is decided takes two bots, not ${options.bots.length}.`);
  return withExecutor(options, (executor) =>
    contest(executor, options, { prepared, games, stage: "games", untilDecided, margin }),
  );
}

export interface Contest {
  readonly prepared: Prepared;
  readonly games: number;
  readonly stage: string;
  readonly untilDecided?: boolean;
  readonly margin?: number;
  observe?(result: MatchResult, points: Points): void;
}

export async function contest(executor: Executor, settings: RunSettings, run: Contest): Promise<ArenaResult> {
  const { game, plan } = run.prepared;
  const schedule = new Schedule(plan);
  const standings = new Standings(plan, run.margin ?? 0.05);
  const balance = new Balance(plan, schedule);
  const take = (result: MatchResult): boolean => {
    const fixture = schedule.fixture(result.number);
    const points = pointsOf(game, plan.seats, result.outcome);
    standings.add(fixture, result, points);
    balance.add(fixture, result, points);
    run.observe?.(result, points);
    if ((result.number + 1) % schedule.size === 0) standings.closeSet();
    return !!run.untilDecided && standings.verdict !== "undecided";
  };
  await runMatches(executor, settings, { ...run, take });
  const { games, ...rest } = balance.results();
  const verdict = plan.bots.length === 2 ? standings.verdict : null;
  return { game: game.id, seed: plan.seed, games, ...standings.results(), verdict, ...rest };
}
