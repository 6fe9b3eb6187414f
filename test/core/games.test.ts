import fc from "fast-check";
import { act, createRandom, legalActions, makeRecord, replay, simulate, start, unwrap } from "knockon";
import { strict } from "knockon/testing";
import { describe, expect, test } from "vitest";
import { shippedGames } from "../../src/node/load-game.ts";

const MAX_ACTIONS = 150;

function freeze(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

const restore = (value) => JSON.parse(JSON.stringify(value));

/** A seeded random match, as far as the cap. Every match and action in it is frozen, so `act` cannot change one unseen. */
function playAtRandom(game, seed: string) {
  const random = createRandom(seed);
  const given = { seats: game.seats.min + random.int(game.seats.max - game.seats.min + 1), seed };
  const opening = freeze(unwrap(start(game, given)));
  const moves = [];
  for (let { match } = opening; !match.outcome && moves.length < MAX_ACTIONS; ) {
    const seat = random.pick<number>(match.active);
    const action = freeze(random.pick(legalActions(game, match, seat)));
    const after = freeze(unwrap(act(game, match, seat, action)));
    moves.push({ before: match, seat, action, after });
    match = after.match;
  }
  return { given, opening, moves, random };
}

describe.each(await shippedGames())("$id, played at random", (game) => {
  const forSeeds = (check, numRuns = 6) =>
    fc.assert(fc.property(fc.string(), check), { seed: 6, numRuns, endOnFailure: true });

  test("never differs from a twin restored from JSON before every action, or from a simulation", () => {
    forSeeds((seed) => {
      const { opening, moves } = playAtRandom(strict(game), seed);
      let simulation = simulate(game, opening.match);
      moves.forEach(({ before, seat, action, after }, index) => {
        expect(JSON.stringify(unwrap(act(game, restore(before), seat, restore(action))))).toBe(JSON.stringify(after));
        if (index % 7 === 6) simulation = simulation.clone();
        expect(simulation.legalActions(seat).length).toBe(legalActions(game, before, seat).length);
        simulation.apply(action, seat);
        expect(JSON.stringify(simulation.match)).toBe(JSON.stringify(after.match));
        expect(after.steps.at(-1).stateAfter).toBe(after.match.state);
      });
    });
  });

  test("replays from its record to the same steps", () => {
    forSeeds((seed) => {
      const { given, opening, moves } = playAtRandom(game, seed);
      const record = makeRecord(
        game,
        given,
        moves.map(({ seat, action }) => ({ seat, ...action })),
      );
      const steps = [opening, ...moves.map(({ after }) => after)].flatMap((played) => played.steps);
      expect(JSON.stringify(unwrap(replay(game, restore(record))).steps)).toBe(JSON.stringify(steps));
    });
  });

  test("accepts exactly the actions that it lists", () => {
    let refused = 0;
    forSeeds((seed) => {
      const { moves, random } = playAtRandom(game, seed);
      for (const { before } of random.shuffle(moves.slice()).slice(0, 12)) {
        for (let seat = 0; seat < before.seats; seat++) {
          const legal = legalActions(game, before, seat);
          const listed = new Set(legal.map((action) => JSON.stringify(action)));
          const others = random.shuffle(moves.map(({ action }) => action)).slice(0, 20);
          const picked = legal.length > 0 ? [simulate(game, before).randomAction(random, seat)] : [];
          for (const action of picked) expect(listed).toContain(JSON.stringify(action));
          for (const action of [...random.shuffle(legal).slice(0, 20), ...others]) {
            const { ok } = act(game, before, seat, action);
            expect(ok, JSON.stringify(action)).toBe(listed.has(JSON.stringify(action)));
            if (!ok) refused++;
          }
        }
      }
    }, 3);
    expect(refused).toBeGreaterThan(0);
  });
});
