// The models that ship with the four games.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Game } from "knockon";
import { type Bot, trained } from "knockon/bots";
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
