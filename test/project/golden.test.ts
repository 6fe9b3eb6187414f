// The second promise: what was stored with a release opens whole in every later one.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { replay, unwrap } from "knockon";
import { checkRules, parseRules } from "knockon/patterns";
import { expect, test } from "vitest";
import { loadGame, shippedGames } from "../../src/node/load-game.ts";

const folder = new URL("fixtures/records/", import.meta.url);
const records = readdirSync(folder).map((name) => ({
  name,
  ...JSON.parse(readFileSync(new URL(name, folder), "utf8")),
}));

test("every shipped game has golden records", async () => {
  expect(new Set(records.map(({ game }) => game))).toEqual(new Set((await shippedGames()).map(({ id }) => id)));
});

test.each(records)("$name replays to the same steps", async ({ name, ...record }) => {
  const { steps, match } = unwrap(replay((await loadGame(record.game)).game, record));
  // Labels are wording, and may improve.
  const told = steps.map(({ label: _label, ...step }) => step);
  const digest = createHash("sha256").update(JSON.stringify(told)).digest("hex");
  await expect(`${steps.length} steps\n${JSON.stringify(match.outcome)}\n${digest}\n`).toMatchFileSnapshot(
    `fixtures/replayed/${name.replace(".json", ".txt")}`,
  );
});

test.each(readdirSync(new URL("fixtures/rules/", import.meta.url)))(
  "the rule file %s loads whole, and its examples pass",
  (name) => {
    const bytes = readFileSync(new URL(`fixtures/rules/${name}`, import.meta.url));
    const { $schema: _, ...stored } = JSON.parse(bytes.toString());
    expect(unwrap(parseRules(bytes))).toMatchObject(stored);
    expect(checkRules(bytes).filter(({ severity }) => severity === "error")).toEqual([]);
  },
);
