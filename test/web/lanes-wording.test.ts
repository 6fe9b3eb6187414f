import { advance, createRandom, legalActions, RESIGN, start, stepsFor, unwrap, viewFor } from "knockon";
import { lanes } from "knockon/games";
import { expect, test } from "vitest";
import { describeStep } from "../../src/web/boards/lanes/wording.ts";

const seatName = (seat: number) => ["Ada", "Bo"][seat];

test("the log of Lanes tells energy, boosts, launches and draws, and says whose ship is meant", () => {
  const lines = [];
  for (let seed = 0; seed < 12; seed++) {
    const random = createRandom(String(seed));
    for (let { match } = unwrap(start(lanes, { seats: 2, seed: String(seed) })); !match.outcome; ) {
      const [seat] = match.active;
      const action = lines.length === 0 ? RESIGN : random.pick(legalActions(lanes, match, seat));
      const played = unwrap(advance(lanes, { match }, seat, action));
      let before = viewFor(lanes, match, null);
      for (const step of stepsFor(lanes, played.steps, null)) {
        lines.push(describeStep(step, { before, seatName }));
        before = step.stateAfter;
      }
      match = played.match;
    }
  }
  expect(lines.filter((line) => /the ship|@|: (yes|no)|undefined/.test(line))).toEqual([]);
  for (const told of [
    /^Round 2 starts .*Ada gets 3 energy, Ada draws 1/,
    /Gnat launched/,
    /Play (Overdrive|Frenzy).*\+\d attack/,
    /Bo's ship/,
    /does not use (Sapper|Dynamo)/,
  ])
    expect(lines).toContainEqual(expect.stringMatching(told));
});
