import { act, createRandom, type Game, legalActions, type Match, rulebook, situationFor, start, unwrap } from "knockon";
import { type Bot, botQuestion, runBot } from "knockon/bots";
import { connectFour } from "knockon/games";
import { expect } from "vitest";

export const begin = (game: Game, seats?: number, options?: unknown, seed = "s") =>
  unwrap(start(game, { seed, seats, options })).match;

/** Connect Four after these columns, from 0. */
export function dropped(columns: string | number[], options?: unknown) {
  let match: any = begin(connectFour, 2, options);
  for (const column of columns) {
    match = unwrap(act(connectFour, match, match.active[0], { type: "drop", input: Number(column) })).match;
  }
  return match;
}

export function question(game: Game, match: Match, seat = match.active[0]) {
  return { situation: situationFor(game, match, seat), legal: legalActions(game, match, seat), seed: "bot" };
}

export async function choose(bot: Bot, game: Game, match: Match, iterations: number, seed = "bot", seat?: number) {
  const { action, fallback, detail } = await runBot({ ...question(game, match, seat), game, bot, iterations, seed });
  expect(fallback, detail).toBe(null);
  return action;
}

export async function playOut(game: Game, bots: Bot[], iterations: number, seed: string, options?: unknown) {
  let match = begin(game, bots.length, options, seed);
  const actions = [];
  while (!match.outcome) {
    const [seat] = match.active;
    const action = await choose(bots[seat], game, match, iterations, `${seed} ${actions.length}`);
    actions.push(action);
    match = unwrap(act(game, match, seat, action)).match;
  }
  return { actions, outcome: match.outcome };
}

/** How many of the games the first bot wins, the two changing seats. */
export async function wins(game: Game, bots: Bot[], games: number, iterations: number, options?: unknown) {
  let won = 0;
  for (let n = 0; n < games; n++) {
    const { outcome } = await playOut(game, n % 2 ? bots.toReversed() : bots, iterations, `match ${n}`, options);
    if (outcome.winners.length === 1 && outcome.winners[0] === n % 2) won++;
  }
  return won;
}

/** A game on a random acyclic graph, with transpositions, draws, and turns of several actions. */
export function graphGame(seed: string, size = 40) {
  const random = createRandom(seed);
  const nodes = Array.from({ length: size }, (_, at) => ({
    end: at > size - 5 || (at > 8 && random.int(7) === 0) ? random.pick([[0], [1], [0], [1], []]) : null,
    edges: Array.from({ length: 2 + random.int(2) }, () => ({
      to: Math.min(size - 1, at + 1 + random.int(7)),
      passes: random.int(5) < 3,
    })),
    worth: random.int(10),
  }));
  const rules = rulebook<{ at: number }>();
  return rules.game({
    id: "graph",
    version: 1,
    seats: { min: 2, max: 2 },
    setup: () => ({ at: 0 }),
    actions: {
      go: rules.action({
        choices: ({ at }) => [...nodes[at].edges.keys()],
        apply(state, edge, ctx) {
          const { to, passes } = nodes[state.at].edges[edge];
          const { end } = nodes[to];
          state.at = to;
          if (end) ctx.endGame({ winners: end });
          else if (passes) ctx.endTurn();
        },
      }),
    },
    evaluate: ({ at }, seat) => (seat === 0 ? nodes[at].worth : 0),
  });
}

/** Minimax with no pruning. A win in n actions is worth 1000 - n to `seat`. */
export function minimax(game: Game, match: Match, seat: number, known = new Map<string, number>()): number {
  if (match.outcome) return match.outcome.winners.length === 0 ? 0 : match.outcome.winners[0] === seat ? 1000 : -1000;
  const [mover] = match.active;
  const key = JSON.stringify([match.state, mover]);
  if (!known.has(key)) {
    const values = legalActions(game, match, mover).map((action) =>
      minimax(game, unwrap(act(game, match, mover, action)).match, seat, known),
    );
    const best = mover === seat ? Math.max(...values) : Math.min(...values);
    known.set(key, best - Math.sign(best));
  }
  return known.get(key)!;
}

/** A game of one action, `pick`, whose inputs run from 0 up to `width`. */
export function pickGame(width: number, apply: (picks: number[], ctx: any) => void, more: object = {}): Game {
  const rules = rulebook<{ picks: number[] }>();
  return rules.game({
    id: "pick",
    version: 1,
    seats: { min: 1, max: 4 },
    setup: () => ({ picks: [] }),
    actions: {
      pick: rules.action({
        choices: () => Array.from({ length: width }, (_, input) => input),
        apply(state, input, ctx) {
          state.picks.push(input);
          apply(state.picks, ctx);
        },
      }),
    },
    ...more,
  });
}

export const rules = rulebook<any, any>();

/** A game of these fields, for any number of seats. */
export const gameOf = (fields): Game =>
  rules.game({ id: "case", version: 1, seats: { min: 1, max: 4 }, setup: () => ({}), ...fields });

/** A bot's decision, asked as a host would ask it. */
export async function decide(bot: Bot, game: Game, match: Match, iterations: number, seed = "bot", seat?: number) {
  const asked = botQuestion(game, match, seat ?? match.active[0], { seed });
  const decision = await runBot({ ...asked, game, bot, iterations });
  expect(decision.fallback, decision.detail).toBe(null);
  return decision;
}

/** A bot's actions with five seeds. */
export const actionsOf = (bot: Bot, game: Game, match: Match, iterations: number, seat?: number): Promise<any[]> =>
  Promise.all([..."abcde"].map(async (seed) => (await decide(bot, game, match, iterations, seed, seat)).action));
