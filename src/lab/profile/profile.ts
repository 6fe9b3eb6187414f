// Where the time of random playouts and of a tree search goes. Each runs three times: as it is, for its rate; under the
// sampling profiler, for the functions inside the rules; and with every rule timed, for the shares.
import {
  act,
  canSample,
  createRandom,
  type Game,
  KnockonError,
  type Match,
  type StartOptions,
  simulate,
  start,
  unwrap,
} from "knockon";
import { type Bot, botQuestion, mcts, type Question, runBot } from "knockon/bots";
import { searchTree } from "../../bots/mcts.ts";
import { listUpTo } from "../../core/internal.ts";
import { adviceFor } from "./advice.ts";
import { type HotFunction, hotFunctions } from "./hot-functions.ts";
import { Timers } from "./timers.ts";

export interface RuleTime {
  readonly owner: string;
  readonly part: string;
  readonly share: number;
  /** For each playout, or each iteration. */
  readonly calls: number;
  readonly microseconds: number;
  /** The mean length of what `choices`, `reactors` or `each` gave. */
  readonly listed: number | null;
}

export interface Breakdown {
  /** Playouts, or iterations. */
  readonly perSecond: number;
  /** The share of the time in which no rule runs. For a search, that includes the tree. */
  readonly engine: number;
  /** The costliest first. */
  readonly rules: readonly RuleTime[];
  readonly functions: readonly HotFunction[];
}

export interface Profile {
  readonly game: string;
  readonly actionsPerPlayout: number;
  readonly stateBytes: number;
  readonly playouts: Breakdown;
  /** Null if bots cannot search the game, or never have a choice. */
  readonly search: Breakdown | null;
  /** What would help most comes first. */
  readonly advice: readonly string[];
}

export interface ProfileOptions extends StartOptions {
  /** For each run. */
  readonly timeMs: number;
  readonly now: () => number;
}

/** Does a little work on a game, and returns how many units that was. */
type Workload = (game: Game) => number | Promise<number>;

/** A playout is cut off after this many actions, as in a search. */
const MAX_ACTIONS = 1000;
const POSITIONS = 8;
const ITERATIONS = 200;
const LISTS = ["choices", "reactors", "each"];

export async function profile(game: Game, options: ProfileOptions): Promise<Profile> {
  const opening = unwrap(start(game, options)).match;
  const random = createRandom(options.seed);
  const played = { playouts: 0, actions: 0 };
  const playouts = await breakDown(game, options, (measured) => {
    const world = simulate(measured, opening);
    for (let left = MAX_ACTIONS; left > 0 && world.match.outcome === null; left--, played.actions++) {
      world.apply(world.randomAction(random));
    }
    played.playouts++;
    return 1;
  });
  const positions = positionsOf(game, opening, options.seed);
  const search = canSample(game) && positions.length > 0 ? await breakDown(game, options, searches(positions)) : null;
  const measured = {
    game: game.id,
    actionsPerPlayout: played.actions / played.playouts,
    stateBytes: JSON.stringify((positions[positions.length >> 1] ?? opening).state).length,
    playouts,
    search,
  };
  return { ...measured, advice: adviceFor(game, measured) };
}

/** A few positions in which a seat has a choice, spread over one random match. */
function positionsOf(game: Game, opening: Match, seed: string): Match[] {
  const random = createRandom(seed);
  const open: Match[] = [];
  for (let match = opening, left = MAX_ACTIONS; left > 0 && match.outcome === null; left--) {
    const [seat] = match.active;
    if (listUpTo(game, match, seat, 2).count > 1) open.push(match);
    match = unwrap(act(game, match, seat, simulate(game, match).randomAction(random))).match;
  }
  const stride = Math.ceil(open.length / POSITIONS);
  return open.filter((_, place) => place % stride === 0);
}

function searches(positions: readonly Match[]): Workload {
  let done = 0;
  return async (game) => {
    const match = positions[done++ % positions.length];
    // A search that has solved its position stops early, so its iterations are counted.
    let iterations = 0;
    const bot: Bot = { id: mcts.id, think: (turn) => searchTree(turn, Infinity, null, () => iterations++) };
    const question = botQuestion(game, match, match.active[0], { seed: `${done}` }) as Question;
    const { fallback, detail } = await runBot({ ...question, game, bot, iterations: ITERATIONS });
    if (fallback) throw new KnockonError("rule-error", `The search failed: ${detail}`);
    return Math.max(1, iterations);
  };
}

async function breakDown(game: Game, { timeMs, now }: ProfileOptions, workload: Workload): Promise<Breakdown> {
  async function run(measured: Game, ms: number): Promise<{ units: number; ms: number }> {
    const began = now();
    let units = 0;
    do units += await workload(measured);
    while (now() - began < ms);
    return { units, ms: now() - began };
  }
  // V8 needs time to compile the rules, and again once they are wrapped.
  await run(game, timeMs);
  const plain = await run(game, timeMs);
  const functions = await hotFunctions(() => run(game, timeMs));
  const timers = new Timers(now);
  let units = 0;
  try {
    const timed = timers.attach(game);
    await run(timed, timeMs / 2);
    await timers.measure(async () => ({ units } = await run(timed, timeMs)));
  } finally {
    timers.restore();
  }
  const total = timers.all.reduce((sum, { ms }) => sum + ms, timers.engine.ms) || 1;
  const rules = timers.all
    .filter(({ calls }) => calls > 0)
    .map(({ owner, part, calls, ms, items }) => ({
      owner,
      part,
      share: ms / total,
      calls: calls / units,
      microseconds: (1000 * ms) / calls,
      listed: LISTS.includes(part) ? items / calls : null,
    }))
    .sort((a, b) => b.share - a.share);
  return { perSecond: (1000 * plain.units) / plain.ms, engine: timers.engine.ms / total, rules, functions };
}
