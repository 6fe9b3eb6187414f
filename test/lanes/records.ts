import { createRandom, makeRecord, simulate, start, unwrap } from "knockon";
import { lanes } from "knockon/games";

/**
 * The record of a seeded random match up to a point where seat 0 is to act and `wanted` gives
 * something, which is returned with it. `allowed` narrows the random actions.
 */
export function recordUntil(wanted, { firstDeck = "swarm", allowed = (_action, _seat) => true } = {}) {
  for (let attempt = 0; attempt < 5000; attempt++) {
    const setup = { seats: 2, seed: `record ${attempt}`, options: { firstDeck, secondDeck: "bastion" } };
    const random = createRandom(setup.seed);
    const world = simulate(lanes, unwrap(start(lanes, setup)).match);
    const actions = [];
    while (!world.match.outcome) {
      const [seat] = world.match.active;
      const legal = world.legalActions();
      const found = seat === 0 && wanted(world.match.state, legal);
      if (found) return { record: makeRecord(lanes, setup, actions), found, state: world.match.state };
      const narrowed = legal.filter((action) => allowed(action, seat));
      const action = random.pick(narrowed.length > 0 ? narrowed : legal);
      actions.push({ seat, ...action });
      world.apply(action);
    }
  }
  throw new Error("No match reached the wanted position.");
}
