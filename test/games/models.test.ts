// The models that ship with the four games.
import { statSync } from "node:fs";
import { join } from "node:path";
import { type Game, simulate, situationFor } from "knockon";
import { type Bot, hard, runBot, trained } from "knockon/bots";
import { blocks, connectFour, lanes, maze } from "knockon/games";
import { describe, expect, test } from "vitest";
import { readModel } from "../../src/bots/model/format.ts";
import { modelGuide } from "../../src/bots/model/guide.ts";
import { begin, decide } from "../bots/games.ts";
import { ROOT } from "../support/cli.ts";

describe.each([connectFour, blocks, maze, lanes].map((game): [string, Game] => [game.id, game]))("%s", (id, game) => {
  test("has a model of at most 2 MB, which names the command that made it", async () => {
    const file = await game.model!();
    expect(trained(file).supports!(game, 2)).toBe(true);
    expect(readModel(file, id).header.training.command).toMatch(`knockon train ${id} `);
    expect(statSync(join(ROOT, "src/games", id, "model.json")).size).toBeLessThanOrEqual(2_000_000);
  });

  // Where a model does not know the options, `hard` searches without it and says nothing.
  test.each([false, true])("has a model that guides the search with fair: %s", async (fair) => {
    const model = readModel(await game.model!(), id);
    const think: Bot["think"] = (turn) => {
      expect(modelGuide(model, turn)).not.toBe(null);
      return turn.legal[0];
    };
    await decide({ id: "probe", think }, game, begin(game, 2, { fair }), 1);
  });
});

test("in a game without chance, hard plays other matches with other seeds", async () => {
  const matches = new Set<string>();
  for (let seed = 0; seed < 8; seed++) {
    const world = simulate(connectFour, begin(connectFour, 2, { fair: true }));
    for (const { match } = world; !match.outcome; ) {
      const situation = situationFor(connectFour, match, match.active[0]);
      const question = { situation, seed: `${seed} ${match.turn}`, iterations: 50 };
      world.apply((await runBot({ game: connectFour, bot: hard, ...question })).action);
    }
    matches.add(JSON.stringify(world.match.state));
  }
  expect(matches.size).toBeGreaterThanOrEqual(6);
});
