// The `fair` option of the four games. That they play as before without it is held by the released records, in golden.test.ts.
import { act, createRandom, type Game, legalActions, simulate, situationFor, start, unwrap } from "knockon";
import { runBot, solve } from "knockon/bots";
import { blocks, connectFour, lanes, maze, mazePuzzle, pathfinder, solveMaze } from "knockon/games";
import { check } from "knockon/lab";
import { scenario } from "knockon/testing";
import { describe, expect, test } from "vitest";
import { describeOptions } from "../../src/server/describe-options.ts";

const fair = { fair: true };

describe.each<[string, Game, object]>([
  ["Connect Four", connectFour, { columns: 4, rows: 4 }],
  ["Maze", maze, { size: 5, rounds: 4 }],
  ["Blocks", blocks, { size: 5, turns: 3 }],
  ["Lanes", lanes, {}],
])("%s", (_name, game, small) => {
  const opening = (options: object) =>
    JSON.stringify(unwrap(start(game, { seats: 2, seed: "fair", options })).match.state);

  test("is fair only if asked, and tells the lobby to ask", () => {
    expect(opening({})).toBe(opening({ fair: false }));
    expect(opening({})).not.toBe(opening(fair));
    expect(describeOptions(game)).toMatchObject({ properties: { fair: { default: false, lobbyDefault: true } } });
  });

  test("passes the checks with the option on", () => {
    // So few and such short matches may never reach a rare rule.
    const { findings, actions } = check(game, { matches: 3, options: { ...small, ...fair }, ignore: ["unused-rule"] });
    expect(findings).toEqual([]);
    expect(actions).toBeGreaterThan(10);
  });
});

describe("the swap rule of Connect Four", () => {
  const SWAP = -1;
  function after(columns: number[], options: object = fair) {
    const match = scenario(connectFour, { options });
    for (const input of columns) match.play({ type: "drop", input });
    return match;
  }
  const maySwap = ({ match }) => legalActions(connectFour, match, match.current).some(({ input }) => input === SWAP);

  test("is open to the second seat's first action alone", () => {
    const lines = [[], [3], [3, 3], [3, 3, 3], [3, SWAP], [3, SWAP, 3]];
    expect(lines.map((line) => maySwap(after(line)))).toEqual([false, true, false, false, false, false]);
    expect(maySwap(after([3], {}))).toBe(false);
  });

  test.each([
    ["before the first disc", ""],
    ["while it is open", "0"],
    ["with one column full", "1111"],
    ["with most columns full", "000011113333"],
  ])("%s, each legal input is as likely to be picked", (_name, line) => {
    const world = simulate(connectFour, after([...line].map(Number), { columns: 5, rows: 4, fair: true }).match);
    const random = createRandom("pick");
    const picks = Array.from({ length: 10_000 }, () => world.randomAction(random).input);
    const inputs = world.legalActions().map(({ input }) => input);
    expect(new Set(picks)).toEqual(new Set(inputs));
    for (const input of inputs)
      expect(Math.abs(picks.filter((pick) => pick === input).length / 10_000 - 1 / inputs.length)).toBeLessThan(0.015);
  });

  test("gives the disc to the second seat, and the turn to the first", () => {
    const { match, events } = after([2, SWAP]);
    expect(match.state.cells.flatMap((disc, cell) => (disc ? [[cell, disc]] : []))).toEqual([[12, 2]]);
    expect(events).toContainEqual({ type: "dropped", seat: 1, column: 2, row: 0, swapped: true });
    expect(match.current).toBe(0);
  });

  test("keeps apart the same discs with different seats to play", () => {
    const [swapped, plain] = [after([2, SWAP, 4]).state, after([4, 2]).state];
    expect(swapped.cells).toEqual(plain.cells);
    expect(connectFour.key(swapped)).not.toBe(connectFour.key(plain));
  });

  test("leaves a draw until the board is full", () => {
    const columns = [0, SWAP, 1, 0, 1, 1, 0, 1, 0, 2, 3, 2, 3, 3, 2, 3];
    const small = { columns: 4, rows: 4, ...fair };
    expect(after(columns, small).match.outcome).toBeNull();
    expect(after([...columns, 2], small).match.outcome).toEqual({ winners: [] });
  });

  test("is understood by the solver: on 4 by 4, which is drawn, no first disc loses or wins", () => {
    expect(unwrap(solve(connectFour, after([1], { columns: 4, rows: 4, ...fair }).match)).result).toBe("draw");
  });
});

describe("the first turn of Maze", () => {
  test.each([2, 3, 4])("with %i seats ends after its shift, and every later turn has a move", (seats) => {
    const random = createRandom("turns");
    let { match } = unwrap(start(maze, { seats, seed: "turns", options: { rounds: 2, ...fair } }));
    const played: string[] = [];
    while (!match.outcome) {
      const action = random.pick(legalActions(maze, match, match.current));
      played.push(`${match.current} ${action.type}`);
      match = unwrap(act(maze, match, match.current, action)).match;
    }
    const whole = [...Array(2 * seats).keys()].flatMap((turn) => [`${turn % seats} shift`, `${turn % seats} move`]);
    expect(played).toEqual(whole.toSpliced(1, 1));
  });

  test("is whole for a lone seat", () => {
    const alone = (options: object) => scenario(maze, { seats: 1, options }).state;
    expect(alone(fair)).toEqual(alone({}));
  });

  const deals = [...Array(20).keys()].map(
    (seed) => unwrap(start(maze, { seats: 2, seed: `deal ${seed}`, options: fair })).match,
  );
  const isOneTurnAway = (state, seat) => solveMaze(mazePuzzle(state, seat), { maxDepth: 1 }).ok;

  test("has its own key, and is worth less to a seat that could have scored in it", () => {
    const { state } = deals.find(({ state }) => isOneTurnAway(state, 0));
    const whole = { ...state, shiftOnly: false };
    expect(maze.key(state)).not.toBe(maze.key(whole));
    expect(maze.evaluate(state, 0)).toBeLessThan(maze.evaluate(whole, 0));
  });

  test("is used by pathfinder to block the next seat, whenever a shift can", async () => {
    const threatened = deals.filter(({ state }) => isOneTurnAway(state, 1));
    expect(threatened.length).toBeGreaterThan(3);
    for (const match of threatened) {
      const blocksRival = (action) => !isOneTurnAway(unwrap(act(maze, match, 0, action)).match.state, 1);
      const situation = situationFor(maze, match, 0);
      const { action } = await runBot({ game: maze, bot: pathfinder, situation, seed: "block", iterations: 400 });
      expect(blocksRival(action)).toBe(legalActions(maze, match, 0).some(blocksRival));
    }
  });
});

describe("the first round of Blocks", () => {
  const opening = { grid: [".....", "..W..", ".W.WI", "..WWW", "....N"], offer: ["Study", "Work", "Networking"] };
  const chain = { type: "place", input: { tile: 2, cell: 22 } };

  /** The points of the same chain of three patterns, played in this turn of the match. */
  function pointsIn(turn: number, seats: number, options: object) {
    const { match } = unwrap(start(blocks, { seats, seed: "any", options: { opening, ...options } }));
    const played = unwrap(act(blocks, { ...match, turn }, 0, chain));
    const points = played.steps.flatMap(({ events }) => events.flatMap((e) => (e.type === "formed" ? e.points : [])));
    expect(played.match.state.scores[0]).toBe(points.reduce((sum, each) => sum + each, 1));
    return { points, percents: match.state.firstRound };
  }

  test.each([2, 3, 4])("with %i seats scores each turn's percentage, and later rounds score in full", (seats) => {
    const full = pointsIn(1, seats, {}).points;
    expect(full).toEqual([40, 30, 180]);
    const { percents } = pointsIn(1, seats, fair);
    expect(percents).toHaveLength(seats);
    expect(percents[0]).toBeLessThan(100);
    for (const [place, percent] of [...percents, 100].entries())
      expect(pointsIn(place + 1, seats, fair).points).toEqual(full.map((each) => Math.round((each * percent) / 100)));
  });

  test("scores in full for a lone seat", () => {
    expect(pointsIn(1, 1, fair).points).toEqual([40, 30, 180]);
  });
});

describe("Lanes", () => {
  const PASS = { type: "pass", input: null };

  test("has the seats lead the rounds by turns, whoever passed first", () => {
    function leaders(options: object) {
      const match = scenario(lanes, { options });
      return [1, 2, 3, 4].map(() => match.play(PASS).play(PASS).match.current);
    }
    expect(leaders({})).toEqual([0, 0, 0, 0]);
    expect(leaders(fair)).toEqual([1, 0, 1, 0]);
  });

  test("gives Swarm more cards and less hull, in either seat", () => {
    const hands = (options: object) => scenario(lanes, { options }).state.hands.map(({ length }) => length);
    expect(hands({})).toEqual([5, 5]);
    expect(hands(fair)).toEqual([7, 5]);
    expect(hands({ firstDeck: "bastion", secondDeck: "swarm", ...fair })).toEqual([5, 7]);
    expect(scenario(lanes, { options: fair }).state.ships.map(({ hull }) => hull)).toEqual([18, 20]);
  });
});
