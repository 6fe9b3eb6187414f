import { start, unwrap } from "knockon";
import { canPlay, mcts } from "knockon/bots";
import { type LoadedGame, loadGame } from "knockon/bots/node";
import { type Model, mismatch } from "../../bots/model/format.ts";
import { modelOf } from "../../bots/trained.ts";
import { equal } from "../../core/internal.ts";
import { namesModel } from "../../node/load-bot.ts";
import { readModelFile } from "../../node/model-file.ts";
import { contest, MAX_MATCHES } from "../arena/arena.ts";
import type { BalanceResult } from "../arena/balance.ts";
import { type PlaySettings, prepare } from "../arena/plan.ts";
import { type RunSettings, withExecutor } from "../arena/run.ts";
import type { BotResult } from "../arena/standings.ts";
import { whole } from "../settings.ts";
import { type Distribution, Histogram } from "../stats/histogram.ts";
import { type Estimate, Tally } from "../stats/tally.ts";
import { variantsOf } from "../variants.ts";
import { rulesOf } from "../watch-rules.ts";
import { playLadder, type Rung } from "./ladder.ts";
import type { Measures } from "./match-stats.ts";
import { type TreeSize, treeSize } from "./tree-size.ts";
import { type StrengthTest, testStrength } from "./trust.ts";
import { type Unused, Usage, type UsageResult } from "./usage.ts";

export interface AnalyzeOptions extends PlaySettings, RunSettings {
  /** A shipped game's id, or a file. */
  readonly game: string | URL;
  /**
   * Plays every seat. By default hard if the game has a model, otherwise mcts, or random where that cannot play. Its
   * budget is 100 iterations by default.
   */
  readonly bot?: string | URL | undefined;
  /** 200 by default. */
  readonly games?: number | undefined;
  /** The matches on each rung of the ladder of budgets. By default a fifth of `games`; 0 leaves the ladder out. */
  readonly ladder?: number | undefined;
  /** The matches that are played again at a quarter of the budget. By default all; 0 leaves that test out. */
  readonly retest?: number | undefined;
  /** The inputs, event fields and labels to count by value, such as "cardPlayed.card". By default those that look like names. */
  readonly track?: readonly string[] | undefined;
}

interface CascadeResult {
  /** For each action, the trigger and pattern steps that it set off, and the depth of the deepest. */
  readonly steps: Distribution;
  readonly depth: Distribution;
  /** The part of the matches in which a cascade was halted. */
  readonly haltRate: Estimate;
  readonly halts: readonly { readonly rules: string; readonly count: number }[];
}

/** How far an analysis can be trusted. */
interface Trust {
  /** The trained model that the bot played with, and whether it was trained with the options that were played. */
  readonly model: {
    readonly games: number;
    readonly options: readonly unknown[];
    readonly sameOptions: boolean;
  } | null;
  /** null if that test was left out, or the bot is random. */
  readonly strength: StrengthTest | null;
  readonly unused: readonly Unused[];
}

export interface Analysis extends BalanceResult {
  readonly game: string;
  readonly seed: string;
  readonly bot: Pick<BotResult, "id" | "budget" | "meanMs" | "longestMs" | "fallbacks" | "firstFallback">;
  /** The legal actions at each decision. */
  readonly branching: Distribution;
  readonly tree: TreeSize;
  readonly ladder: readonly Rung[];
  readonly cascades: CascadeResult;
  readonly usage: readonly UsageResult[];
  /** `analyze` always gives it. */
  readonly trust?: Trust;
}

/** How many matches are remembered, to tell whether a bot plays otherwise at another budget. */
const COMPARED = 1000;

/** The model that `hard` plays with at this table, if any. */
async function ownModel({ game }: LoadedGame, seats: number): Promise<Model | null> {
  const model = await modelOf(game);
  return model && mismatch(model, game, seats) === null ? model : null;
}

async function modelBehind(bot: string, loaded: LoadedGame, seats: number): Promise<Model | null> {
  if (bot === "hard") return ownModel(loaded, seats);
  return (await namesModel(bot)) ? (await readModelFile(bot)).model : null;
}

/** Measures a game from its rules alone, by having one bot play every seat. */
export async function analyze(options: AnalyzeOptions): Promise<Analysis> {
  const loaded = await loadGame(options.game);
  const { game } = loaded;
  const { games = 200, track = [], seats = Math.max(game.seats.min, Math.min(2, game.seats.max)) } = options;
  const bot =
    options.bot ?? ((await ownModel(loaded, seats)) ? "hard" : canPlay(mcts, game, seats) ? "mcts" : "random");
  whole("games", games, 1, MAX_MATCHES);
  const ladder = whole("ladder", options.ladder ?? 2 * Math.ceil(games / 10), 0, MAX_MATCHES);
  const retest = whole("retest", options.retest ?? games, 0, MAX_MATCHES);
  const iterations = options.iterations ?? (options.timeMs === undefined ? 100 : undefined);
  const settings = { ...options, seats, iterations };
  const prepared = await prepare(loaded, [bot], settings, { records: options.records !== undefined, track });
  const { seed, maxActions } = prepared.plan;
  const variants = variantsOf(settings, seats).map((variant) => variant.options);

  const rules = variants.flatMap((options) => rulesOf(game, unwrap(start(game, { seats, seed, options })).match.state));
  const usage = new Usage(rules, track.length > 0);
  const [branching, steps, depth] = [new Histogram(), new Histogram(), new Histogram()];
  const halted = new Tally();
  const halts = new Map<string, number>();
  const courses: string[] = [];
  const header = (await modelBehind(prepared.sources.bots[0], loaded, seats))?.header;
  const model = header && {
    games: header.training.games,
    options: header.options,
    sameOptions: variants.every((options) => header.options.some((set) => equal(options, set ?? {}))),
  };

  return withExecutor(settings, async (executor) => {
    const { bots, pairs, verdict, ...balance } = await contest(executor, settings, {
      prepared,
      games,
      stage: "games",
      observe(result, points) {
        const measures = result.measures as Measures;
        branching.merge(measures.branching);
        steps.merge(measures.cascades);
        depth.merge(measures.depths);
        halted.add(result.number, +(measures.halts.length > 0));
        for (const names of measures.halts) halts.set(names, (halts.get(names) ?? 0) + 1);
        usage.add(result.number, measures.uses, points);
        usage.addOffers(measures.offers);
        if (courses.length < COMPARED) courses.push(result.course);
      },
    });
    const used = usage.results();
    for (const name of track) {
      if (usage.dropped().includes(name)) options.onWarning?.(`${name} has too many values to list.`);
      else if (!used.some((use) => use.value !== null && use.name === name))
        options.onWarning?.(`No input, event field or label called ${name} came up in any game.`);
    }
    const [{ id, budget, meanMs, longestMs, fallbacks, firstFallback }] = bots;
    const thinks = prepared.sources.bots[0] !== "random";
    const again = { game: loaded, base: prepared, result: { ...balance, budget }, courses, games: retest };
    const strength = thinks && retest > 0 ? await testStrength(executor, settings, again) : null;
    const rungs =
      thinks && ladder > 0
        ? await playLadder(executor, settings, { game: loaded, base: prepared, games: Math.max(2, ladder) })
        : [];
    // Whoever asks for few games wants a quick answer.
    const effort = Math.max(0.1, Math.min(1, games / 200));
    options.onProgress?.({ stage: "game tree", done: 0, total: 1 });
    return {
      ...balance,
      bot: { id, budget, meanMs, longestMs, fallbacks, firstFallback },
      branching: branching.distribution(),
      tree: treeSize(game, { seats, seed, options: variants, maxActions, effort }),
      ladder: rungs,
      cascades: {
        steps: steps.distribution(),
        depth: depth.distribution(),
        haltRate: halted.rate(),
        halts: [...halts].map(([names, count]) => ({ rules: names, count })),
      },
      usage: used,
      trust: { model: model ?? null, strength, unused: usage.unused() },
    };
  });
}
