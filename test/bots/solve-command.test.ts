import { expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";

async function solveFile(content: string | Uint8Array, ...flags: string[]) {
  const cwd = scratch({ "p.txt": content });
  return knockon(["solve", "connect-four", "p.txt", ...flags], { cwd });
}

const parse = (stdout: string) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const SOLVED = [
  { position: "121212", result: "win", plies: 1, column: 1 },
  { position: "44553", result: "loss", plies: 2, column: expect.any(Number) },
];

test("a bad line gets its number and cause, and the others are still solved", async () => {
  const lines = ["121212", "128", "1111111", "1212121", "12121213", "", "4 4 5", "9".repeat(1e6), ",3", "44553 -18"];
  const { code, stdout, stderr } = await solveFile(lines.join("\n"), "--json");
  expect(parse(stdout)).toEqual(SOLVED);
  expect(stderr.trim().split("\n")).toEqual(
    [
      /p\.txt:2: move 3 is "8"/,
      /p\.txt:3: move 7 .* full/,
      /p\.txt:4: the game is over/,
      /p\.txt:5: move 8 comes after the end/,
      /p\.txt:7: .*no gaps/,
      /p\.txt:8: move 1 is "9"/,
      /p\.txt:9: .*must begin/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(code).toBe(2);
});

test("reads a file as Windows saves it, with comments and scores", async () => {
  const text = "\ufeff# mine\r\n 121212\t18 \r\n\r\n44553,-18 # lost\r\n";
  const { code, stdout } = await solveFile(Buffer.from(text, "utf16le"), "--json");
  expect([code, parse(stdout)]).toEqual([0, SOLVED]);
});

test("gives up on a position at the time limit", async () => {
  const { code, stdout, stderr } = await solveFile("4\n121212\n", "--time", "1000");
  expect(stderr).toMatch(/p\.txt:1: The time ran out/);
  expect([code, stdout]).toEqual([1, "121212  win in 1 ply, by column 1\n"]);
});

test("refuses a file with no positions", async () => {
  expect(await solveFile("\n")).toMatchObject({ code: 2, stderr: expect.stringMatching(/no positions/) });
});
