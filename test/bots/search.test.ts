import { createRandom, imagine, rulebook, situationFor } from "knockon";
import { alphabeta, botsFor, builtInBots, easy, greedy, hard, mcts, medium, random, runBot } from "knockon/bots";
import { blocks, connectFour, lanes, maze } from "knockon/games";
import { describe, expect, test } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";
import { optionsOf } from "../../src/bots/moves/options.ts";
import { SearchBudget } from "../../src/bots/search/budget.ts";
import { contextFor } from "../../src/bots/search/context.ts";
import { hashAction } from "../../src/bots/search/hash.ts";
import { SearchTree } from "../../src/bots/search/mcts/tree.ts";
import { bonusFor, upperBound } from "../../src/bots/search/mcts/ucb.ts";
import { QuickRandom } from "../../src/bots/search/quick-random.ts";
import { shortlist } from "../../src/bots/search/rank.ts";
import { begin, choose, dropped, pickGame, playOut, question, wins } from "./games.ts";

const SEEDS = ["a", "b", "c", "d", "e"];
const SMALL_BLOCKS = { size: 6, turns: 6 };
const SMALL_MAZE = { size: 5, target: 2 };

const inputs = (bot, game, match, iterations, seat?) =>
  Promise.all(SEEDS.map(async (seed) => (await choose(bot, game, match, iterations, seed, seat)).input));
const always = (input) => SEEDS.map(() => input);

/** Connect Four that counts its actions. */
function countedDrops(onDrop?: (ctx) => void) {
  const drop: any = connectFour.actions.drop;
  let count = 0;
  const apply = (state, column, ctx) => {
    count++;
    onDrop?.(ctx);
    drop.apply(state, column, ctx);
  };
  return { game: { ...connectFour, actions: { drop: { ...drop, apply } } }, applied: () => count };
}

describe("strength", () => {
  test.each([
    ["mcts", "connect-four", mcts, connectFour, 20, 300, undefined, 19],
    ["mcts", "lanes", mcts, lanes, 6, 40, undefined, 6],
    ["mcts", "maze", mcts, maze, 6, 60, SMALL_MAZE, 6],
    ["mcts", "blocks", mcts, blocks, 6, 60, SMALL_BLOCKS, 5],
    ["alphabeta", "connect-four", alphabeta, connectFour, 20, 50, undefined, 19],
    ["alphabeta", "maze", alphabeta, maze, 4, 60, SMALL_MAZE, 4],
    ["greedy", "maze", greedy, maze, 4, 1, SMALL_MAZE, 4],
    ["greedy", "blocks", greedy, blocks, 6, 1, SMALL_BLOCKS, 5],
  ])("%s beats random at %s", async (_bot, _game, bot, game, games, iterations, options, least) => {
    expect(await wins(game, [bot, random], games, iterations, options)).toBeGreaterThanOrEqual(least);
  });

  test.each([
    [easy, random],
    [medium, easy],
    [hard, medium],
  ])("each strength beats the one below (%#)", async (stronger, weaker) => {
    expect(await wins({ ...connectFour, model: undefined }, [stronger, weaker], 12, 2000)).toBeGreaterThanOrEqual(8);
  });

  test("easy loses to a beginner who looks one action ahead", async () => {
    expect(await wins(connectFour, [greedy, easy], 100, 2000)).toBeGreaterThan(50);
  });
});

describe("mcts", () => {
  test("wins at once, blocks, and sees a double threat", async () => {
    expect(await inputs(mcts, connectFour, dropped("060606"), 2)).toEqual(always(0));
    expect(await inputs(mcts, connectFour, dropped("06060"), 300)).toEqual(always(0));
    for (const column of await inputs(mcts, connectFour, dropped("2233"), 1000)) expect([1, 4]).toContain(column);
  });

  test("stops once the result is proven", async () => {
    const { game, applied } = countedDrops();
    await choose(mcts, game, dropped("2233"), 1_000_000);
    expect(applied()).toBeLessThan(50_000);
  });

  async function searchKeeping(mayKeep: number, onDrop?: (ctx) => void) {
    const { game, applied } = countedDrops(onDrop);
    const rewards: unknown[] = [];
    const think = (turn) => {
      const tree = new SearchTree(contextFor(turn, new SearchBudget(turn)), turn, optionsOf(turn), null);
      tree.mayKeep = mayKeep;
      for (let i = 0; i < 3000; i++) rewards.push(String(tree.iterate()));
      return tree.best();
    };
    return { action: await choose({ id: "t", think }, game, begin(game), 1_000_000), rewards, applied: applied() };
  }

  test("keeping positions spares actions, and changes no iteration", async () => {
    const [plain, kept] = [await searchKeeping(0), await searchKeeping(Infinity)];
    expect([kept.action, kept.rewards]).toEqual([plain.action, plain.rewards]);
    expect(kept.applied).toBeLessThan(plain.applied - 3000);
  });

  test("each iteration from a kept position has chance of its own", async () => {
    const drawn: string[] = [];
    await searchKeeping(Infinity, ({ turn, random }) => turn === 4 && drawn.push(`${random.next()} ${random.next()}`));
    expect(drawn.length).toBeGreaterThanOrEqual(3000);
    expect(new Set(drawn).size).toBe(drawn.length);
  });

  test("takes its samples from a bot that hands it the turn with a sample of its own", async () => {
    let samples = 0;
    const counting = { id: "c", think: (turn) => mcts.think({ ...turn, sample: () => ++samples && turn.sample() }) };
    await choose(counting, lanes, begin(lanes), 200);
    expect(samples).toBeGreaterThan(150);
  });

  test("takes the better odds, and does not trust one lucky sample", async () => {
    const odds = [3, 7, 5];
    const game = pickGame(3, ([pick], ctx) => ctx.endGame({ winners: [ctx.random.int(10) < odds[pick] ? 0 : 1] }));
    expect(await inputs(mcts, game, begin(game, 2), 1000)).toEqual(always(1));
  });

  test("finds a turn of several actions", async () => {
    const game = pickGame(4, (picks, ctx) => {
      if (picks.length === 3) ctx.endGame({ winners: [String(picks) === "2,0,3" ? 0 : 1] });
    });
    expect(await inputs(mcts, game, begin(game, 2), 500)).toEqual(always(2));
  });

  test("trusts a teammate, and not a rival", async () => {
    // Seat 0 settles for a draw, or lets seat 1 or seat 2 name the winner.
    const apply = (picks, ctx) => {
      if (picks.length === 2) ctx.endGame({ winners: [picks[1]] });
      else if (picks[0] === 0) ctx.endGame({ winners: [] });
      else ctx.endTurn(picks[0]);
    };
    const teams = pickGame(3, apply, { team: (seat) => seat % 2 });
    const rivals = pickGame(3, apply);
    expect(await inputs(mcts, teams, begin(teams, 4), 200)).toEqual(always(2));
    expect(await inputs(mcts, rivals, begin(rivals, 4), 200)).toEqual(always(0));
  });

  test("does not expect a rival to know its sealed choice", async () => {
    // Hiding in one of places 1 to 4 wins three times in four, unless the seeker could peek. Place 0 draws.
    const rules = rulebook<{ places: (number | null)[] }>();
    const game = rules.game({
      id: "hide",
      version: 1,
      seats: { min: 2, max: 2 },
      simultaneous: true,
      setup: () => ({ places: [null, null] }),
      actions: {
        go: rules.action({
          choices: () => [0, 1, 2, 3, 4],
          apply({ places }, place, ctx) {
            places[ctx.seat] = place;
            if (places.includes(null)) return ctx.endTurn();
            ctx.endGame({ winners: places[1] === 0 ? [] : [places[0] === places[1] ? 0 : 1] });
          },
        }),
      },
    });
    expect(await inputs(mcts, game, begin(game), 2000, 1)).not.toContain(0);
  });

  test("plays eight seats of sealed bids to the end", async () => {
    const { outcome } = await playOut(sealedBids, Array(8).fill(mcts), 30, "bids");
    expect(outcome.winners.length).toBeGreaterThan(0);
  });

  test("plays alone for the highest score", async () => {
    const game = pickGame(5, (picks, ctx) => {
      if (picks.length < 2) ctx.endTurn();
      else ctx.endGame({ winners: [0], scores: [picks[0] === 3 && picks[1] === 1 ? 900 : 100 + 10 * picks[0]] });
    });
    expect(await inputs(mcts, game, begin(game, 1), 500)).toEqual(always(3));
  });

  test("finds the one win among thousands of actions", async () => {
    const game = pickGame(3000, ([pick], ctx) => ctx.endGame({ winners: [pick === 1234 ? 0 : 1] }));
    expect(await inputs(mcts, game, begin(game, 2), 300)).toEqual(always(1234));
  });
});

describe.each([mcts, alphabeta, greedy])("$id", (bot) => {
  test.each([1e-9, 1, 1e12])("follows evaluate in an endless game, at a scale of %d", async (scale) => {
    const evaluate = ({ picks }, seat) => scale * picks.filter((pick, at) => at % 2 === seat && pick === 2).length;
    const game = pickGame(4, (_, ctx) => ctx.endTurn(), { evaluate });
    expect(await inputs(bot, game, begin(game, 2), 200)).toEqual(always(2));
  });

  test("takes Infinity and NaN from evaluate", async () => {
    const evaluate = ({ picks }, seat) => (seat === 0 ? [Number.NaN, -Infinity, Infinity, 1][picks[0]] : 0);
    const game = pickGame(4, (_, ctx) => ctx.endTurn(), { evaluate });
    expect(await inputs(bot, game, begin(game, 2), 100)).toEqual(always(2));
  });

  test.each([
    ["connect-four", connectFour, undefined],
    ["maze", maze, { size: 15 }],
    ["blocks", blocks, { size: 20 }],
  ])("keeps to its time at %s, where each look at the clock takes a millisecond", async (_, game, options) => {
    let time = 0;
    const asked = question(game, begin(game, 2, options));
    const { ms, fallback } = await runBot({ ...asked, game, bot, timeMs: 100, now: () => time++ });
    expect(fallback).toBe(null);
    expect(ms).toBeLessThanOrEqual(105);
  });
});

test.each([mcts, alphabeta])("$id offers as it goes, and ends in a game with no end and no evaluate", async (bot) => {
  const game = pickGame(3, (picks, ctx) => ctx.endTurn(picks.pop() && undefined));
  const offers = [];
  const spy = { id: "spy", think: (turn) => bot.think({ ...turn, offer: (action) => offers.push(action) }) };
  await choose(spy, game, begin(game, 2), 50);
  expect(offers.length).toBeGreaterThan(1);
});

test.each([
  ["connect-four", connectFour, undefined],
  ["lanes", lanes, undefined],
  ["maze", maze, { size: 5, rounds: 3 }],
  ["blocks", blocks, { size: 5, turns: 3 }],
])("with iterations and a seed, every bot's games of %s repeat", async (_, game, options) => {
  for (const bot of botsFor(game, 2)) {
    const play = () => playOut(game, [bot, random], 10, "again", options);
    expect(await play(), bot.id).toEqual(await play());
  }
});

test("matches that look alike to a seat get the same action from every bot", async () => {
  for (const seed of SEEDS) {
    const match = begin(lanes, 2, undefined, seed);
    const twin = imagine(lanes, situationFor(lanes, match as never, match.active[0]), createRandom("twin")).match;
    expect(twin.state).not.toEqual(match.state);
    for (const bot of botsFor(lanes))
      expect(await choose(bot, lanes, twin, 50)).toEqual(await choose(bot, lanes, match, 50));
  }
});

test("a bot cannot foresee the match's chance", async () => {
  const game = pickGame(1000, ([pick], ctx) => ctx.endGame({ winners: [pick === ctx.random.int(1000) ? 0 : 1] }));
  const picks = await Promise.all(SEEDS.map((seed) => choose(mcts, game, begin(game, 2, {}, seed), 100)));
  expect(picks).toEqual(always(picks[0]));
});

test("each game is offered the bots that can play it", () => {
  const ids = (game, seats?) => botsFor(game, seats).map(({ id }) => id);
  expect(ids(connectFour)).toEqual(builtInBots.map(({ id }) => id));
  expect(ids(lanes)).toEqual(["easy", "medium", "hard", "random", "greedy", "mcts"]);
  expect(ids(maze, 2)).toContain("alphabeta");
  expect(ids(maze, 3)).not.toContain("alphabeta");
  expect(ids(pickGame(2, () => {}))).not.toContain("greedy");
  expect(ids(pickGame(2, () => {}, { view: () => null }))).toEqual(["random"]);
});

test.each([
  [0.0001, 250],
  [5, 1],
])("where an action takes %d ms, the budget looks at the time about every %d", (cost, stride) => {
  let [time, looks, actions] = [0, 0, 0];
  const budget = new SearchBudget({ iterations: null, timeLeft: () => ++looks && 100 - time });
  do time = ++actions * cost;
  while (!budget.action());
  expect(time).toBeLessThan(100.5);
  expect(actions / looks).toBeGreaterThanOrEqual(stride);
});

test("a shortlist has each action at most once, and a rare type in full", () => {
  const list = (type, length) => Array.from({ length }, (_, input) => ({ type, input }));
  const chosen = shortlist([...list("a", 50_000), ...list("b", 7), ...list("c", 130)], 300, createRandom(""));
  expect(new Set(chosen).size).toBe(chosen.length);
  expect(chosen.filter(({ type }) => type === "b")).toHaveLength(7);
  expect(chosen.length).toBeLessThan(210);
});

test("UCB1's score from its tables is that of the formula, for small counts and large", () => {
  for (let visits = 1; visits < 5000; visits++) {
    const [total, chances] = [0.37 * visits, 5000 - visits];
    const plain = total / visits + 0.7 * Math.sqrt(Math.log(chances) / visits);
    expect(upperBound(total, visits, bonusFor(0.7, chances))).toBeCloseTo(plain, 12);
  }
});

test("the playouts' generator is even", () => {
  const quick = new QuickRandom(createRandom("even"));
  const counts = Array(49).fill(0);
  for (let n = 0; n < 49_000; n++) counts[quick.int(7) * 7 + quick.int(7)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(130);
});

test("statistics tell null, true and false from every small number", () => {
  const inputs = [null, true, false, ...Array(64).keys()];
  for (const type of ["pass", "play", "bid"])
    for (const seat of [0, 1, 2, 3])
      expect(new Set(inputs.map((input) => hashAction({ type, input }, seat))).size).toBe(inputs.length);
});
