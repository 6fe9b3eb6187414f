import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { replay, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import { describe, expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";

const COUNT = `import { rulebook } from "knockon";
const rules = rulebook<{ n: number }>();
export default rules.game({
  id: "count", version: 1, seats: { min: 2, max: 2 }, setup: () => ({ n: 0 }),
  actions: { add: rules.action({ choices: () => [1, 2], label: () => "\\x1b[31madds", apply(state, by, ctx) {
    state.n += by;
    if (state.n >= 5) ctx.endGame({ winners: [ctx.seat] }); else ctx.endTurn();
  } }) },
});`;

const RECORD = {
  format: 1,
  game: "connect-four",
  version: 1,
  seats: 2,
  seed: "s",
  options: {},
  actions: [3, 4, 3, 4, 3, 4, 3].map((input, turn) => ({ seat: turn % 2, type: "drop", input })),
};

test("perft gives the known counts of Connect Four's positions, and of its games", async () => {
  const distinct = await knockon(["perft", "connect-four", "--depth", "8", "--distinct", "--json"]);
  expect(JSON.parse(distinct.stdout)).toEqual({ counts: [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275] });
  const all = await knockon(["perft", "Connect-Four", "--depth", "7", "--json"]);
  expect(JSON.parse(all.stdout).counts).toEqual([1, 7, 49, 343, 2401, 16807, 117649, 823536]);
});

describe("play", () => {
  test("takes a person's answers, asks again after a wrong one, and saves the record", async () => {
    const cwd = scratch();
    const input = "\ufeff3\r\n9\r\n\r\nDROP 4\r\n3\n4\n3\n4\n3\n";
    const { code, stdout } = await knockon(
      ["play", "connect-four", "--seats", "human,human", "--seed", "s", "--record", "m.json"],
      { cwd, input },
    );
    expect([code, stdout.trim().split("\n").at(-1)]).toEqual([0, "Seat 0 wins."]);
    expect(stdout).toContain('"9" is not one of these actions');
    expect(JSON.parse(readFileSync(join(cwd, "m.json"), "utf8"))).toEqual(RECORD);
  });

  test("keeps an unfinished match when the input ends", async () => {
    const { code, stdout } = await knockon(["play", "connect-four", "--seats", "human,random", "--json"], {
      input: "3\n",
    });
    expect([code, JSON.parse(stdout).actions.length]).toEqual([0, 2]);
  });

  test("shows hidden cards as a count", async () => {
    const { stdout } = await knockon(["play", "lanes", "--seed", "a"], { input: "quit\n" });
    expect(stdout).toContain("decks: [[25 hidden],[25 hidden]]");
    expect(stdout).toMatch(/hands: \[\[("\w+",?){5}\],\[5 hidden\]\]/);
  });

  test("runs bots on a lone file, repeatably, and its record replays with --game", async () => {
    const cwd = scratch({ "count.ts": COUNT });
    const args = ["play", "count.ts", "--seats", "mcts,random", "--seed", "a", "--iterations", "200", "--json"];
    const [first, second] = [await knockon(args, { cwd }), await knockon(args, { cwd })];
    expect(first).toEqual(second);
    writeFileSync(join(cwd, "m.json"), first.stdout);
    expect((await knockon(["replay", "m.json"], { cwd })).stderr).toContain("Give its file with --game");
    const { stdout } = await knockon(["replay", "m.json", "--game", "count.ts"], { cwd });
    expect(stdout).toContain("Seat 0 wins.");
    expect(stdout).not.toContain("\x1b");
  });
});

describe("replay", () => {
  const text = JSON.stringify(RECORD, null, 2);

  test.each([
    ["a clean file", text],
    ["a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}\r\n\r\n`],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16, big end first, no BOM", Buffer.from(text, "utf16le").swap16()],
    ["comments and trailing commas", `// mine\n${text.replace(/\n}$/, ",\n}")}`],
  ])("prints the steps of %s", async (_name, content) => {
    const { stdout } = await knockon(["replay", "m.json", "--json"], { cwd: scratch({ "m.json": content }) });
    expect(JSON.parse(stdout)).toEqual(unwrap(replay(connectFour, RECORD as any)).steps);
  });

  test.each([
    [text.slice(0, 150), /^knockon: m\.json: line \d+, column \d+: /],
    [text.replace('"input": 4', '"input": 44'), /m\.json: The record's actions\[1\] was refused \(illegal-action\)/],
    [text.replace('"connect-four"', '"./count.ts"'), /is not a shipped game/],
  ])("names the damage in one line", async (content, message) => {
    const { code, stdout, stderr } = await knockon(["replay", "m.json"], {
      cwd: scratch({ "m.json": content, "count.ts": COUNT }),
    });
    expect([code, stdout, stderr.trim().split("\n").length]).toEqual([2, "", 1]);
    expect(stderr).toMatch(message);
  });
});

test.each([
  [["perft", "connect-fuor", "--depth", "1"], 'Did you mean "connect-four"?'],
  [["perft", "connect-four", "--depth", "deep"], "whole number from 0 to 200"],
  [["perft", "connect-four", "--depth", "1", "--distinkt"], "unknown option '--distinkt'"],
  [["perft", "connect-four", "--depth", "1", "--options", '{"rows":99}'], "options.rows"],
  [["perft", "gone.ts", "--depth", "1"], "gone.ts: there is no such file."],
  [["perft", "empty.ts", "--depth", "1"], "empty.ts: it exports no game."],
  [["perft", "syntax.ts", "--depth", "1"], "syntax.ts:2: "],
  [["perft", "throws.ts", "--depth", "3"], 'throws.ts:6: The action "add" threw: boom'],
  [["perft", "my (new) game.ts", "--depth", "3"], "knockon: my (new) game.ts:6: "],
  [["play", "connect-four", "--seats", "human"], "takes 2 seats, not 1"],
  [["play", "connect-four", "--seats", "human,mtcs"], 'There is no bot "mtcs".'],
  [["play", "connect-four", "--record", "no/such/folder.json"], "no/such/folder.json: "],
  [["replay", "."], "it is a folder"],
  [["frobnicate"], "unknown command"],
])("knockon %j gets one line and exit code 2", async (args, words) => {
  const throws = COUNT.replace("state.n += by;", 'throw new Error("boom");');
  const cwd = scratch({
    "empty.ts": "export const a = 1;",
    "syntax.ts": "const a = 1;\nconst = ;",
    "throws.ts": throws,
    "my (new) game.ts": throws,
  });
  const { code, stdout, stderr } = await knockon(args, { cwd });
  expect([code, stdout, stderr.trim().split("\n").length]).toEqual([2, "", 1]);
  expect(stderr).toContain(words);
});
