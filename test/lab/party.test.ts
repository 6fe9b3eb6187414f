import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { analysisReport, analyze, arena, arenaReport, formatCsv, formatHtml, formatText } from "knockon/lab";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.ts";
import { botFile, fixture } from "./support.ts";

const game = fixture("party.ts");

test("the arena compares bots by their own tables, and one that always shouts holds nothing up", async () => {
  const loud = join(scratch(), "loud.js");
  const shout = '{ type: "shout", input: null }';
  const quiet = "turn.sample().randomAction(turn.random, turn.seat)";
  const think = `turn.offer(${shout}); const any = ${quiet}; return turn.decline ? ${shout} : any.type === "shout" ? turn.legal[0] : any;`;
  writeFileSync(loud, botFile("loud", think));
  const result = await arena({ game, bots: ["mcts@300", loud], seats: 3, games: 6, iterations: 1, workers: 1 });
  const [strong, weak] = result.bots;
  expect(result).toMatchObject({ unfinished: 0, drawRate: { value: 0 }, cooperative: { wins: 3 } });
  expect(strong).toMatchObject({ games: 3, wins: 3, draws: 0, fallbacks: 0 });
  expect(weak).toMatchObject({ games: 3, losses: 3, draws: 0, fallbacks: 0 });
  expect(strong.score.value).toBeGreaterThan(weak.score.value + 50);
  expect(result.pairs).toMatchObject([{ games: 3, share: { value: 1 } }]);
  expect(formatText(arenaReport(result))).toMatch(/Wins +50.0%.*mcts@300 against loud/s);
});

test("an analysis reports wins and scores, counts a form without listing it, and keeps free text as text", async () => {
  const analysis = await analyze({ game, bot: "random", seats: 2, games: 12, workers: 1, maxActions: 40 });
  expect(analysis.cooperative.score.value).toBeGreaterThan(150);
  expect(analysis.branching.max).toBe(847_660_528 + 1);
  expect(analysis.tree.log10Games.value).toBeGreaterThan(9);
  expect(analysis.usage).toContainEqual(expect.objectContaining({ kind: "trigger", name: "poll", games: 12 }));
  const report = analysisReport(analysis);
  expect(report.headlines.slice(0, 2).map(({ title }) => title)).toEqual(["Wins", "Mean score"]);
  expect(formatCsv(report)).toContain(",'=cmd(),");
  expect(formatHtml(report)).not.toContain("<i>hi");
  expect(formatText(report)).toContain("<i>hi</i>");
});

test("text with nothing to suggest ends a run with advice that helps", async () => {
  const folder = scratch({
    "mute.ts": `import { rulebook } from "knockon";
import { form } from "knockon/kit";
const rules = rulebook<any>();
const say = rules.action({ input: () => form.text({ maxLength: 9 }), apply() {} });
export default rules.game({ id: "mute", version: 1, seats: { min: 2, max: 2 }, setup: () => ({}), actions: { say } });`,
  });
  const run = arena({ game: `${folder}/mute.ts`, bots: ["random", "random"], games: 2, workers: 1 });
  await expect(run).rejects.toThrow(/only from the form's `suggest`\.$/);
});
