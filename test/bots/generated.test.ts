import { act, createRandom, start, unwrap } from "knockon";
import { botQuestion, botsFor, random, runBot, steered } from "knockon/bots";
import { expect, test } from "vitest";
import { generateGame } from "../core/generated-games.ts";

test("in generated games, every bot acts legally or declines, in turn and out of it, with no fallback", async () => {
  let decisions = 0;
  for (let number = 0; number < 16; number++) {
    const game = generateGame(`bots ${number}`);
    const chance = createRandom(`${number}`);
    let { match } = unwrap(start(game, { seed: "s" }));
    const bots = [...botsFor(game, match.seats), steered(random)];
    for (let step = 0; step < 25 && !match.outcome; step++) {
      const seat = chance.int(2) === 0 ? chance.int(match.seats) : chance.pick(match.active);
      const question = botQuestion(game, match, seat, { seed: `${step}` });
      if (!question) continue;
      const bot = chance.pick(bots);
      const { action, declined, detail } = await runBot({ ...question, game, bot, iterations: 40 });
      expect(detail, `game ${number}, step ${step}`).toBe(undefined);
      if (!declined) match = unwrap(act(game, match, seat, action)).match;
      decisions++;
    }
  }
  expect(decisions).toBeGreaterThan(120);
});
