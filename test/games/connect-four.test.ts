// The shipped Connect Four has tuned rules. Their plain twin is the tutorial's game.
import { act, createRandom, type Game, legalActions, start, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import { expect, test } from "vitest";
import { connectFour as classic } from "../../src/games/connect-four/classic.ts";

const SIDES = [4, 5, 6, 7, 12];

test.each(SIDES)("it plays as the tutorial's game does, on boards of %d columns", (columns) => {
  const random = createRandom(`${columns}`);
  for (const rows of SIDES) {
    for (let played = 0; played < 30; played++) {
      let { match } = unwrap(start(classic, { seed: "twin", options: { columns, rows } }));
      while (!match.outcome) {
        const [seat] = match.active;
        const action = random.pick(legalActions(classic, match, seat));
        const [tuned, plain] = [connectFour, classic].map((game: Game) => unwrap(act(game, match, seat, action)));
        expect(JSON.stringify(tuned)).toBe(JSON.stringify(plain));
        match = plain.match as typeof match;
      }
    }
  }
});
