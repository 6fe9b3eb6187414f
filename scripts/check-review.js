// Measures how many of the moves that a review calls serious mistakes are mistakes, on solved Connect Four positions.
// Usage: node scripts/check-review.js FOLDER [--positions N] [--iterations N], after a build.
//
// FOLDER holds files named like moves_L2_R2. A line is the columns played (1 to 7), then the value of playing each
// column: W, D or L, or - if it is full. Every legal move is reviewed, and one is a mistake if another has a better value.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { makeRecord, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import { reviewerOf } from "../dist/bots/review/index.js";

const WORTH = { W: 2, D: 1, L: 0 };
const TARGET = 0.9;

const { positionals, values } = parseArgs({
  options: { positions: { type: "string" }, iterations: { type: "string" } },
  allowPositionals: true,
});
const [folder = ""] = positionals;
const isFolder = existsSync(folder) && statSync(folder).isDirectory();
const names = isFolder ? readdirSync(folder).filter((name) => name.startsWith("moves_")) : [];
if (names.length === 0) {
  console.error("Name a folder that holds positions with the value of each move, such as moves_L2_R2.");
  process.exit(2);
}
const budget = values.iterations ? { iterations: Number(values.iterations) } : {};

async function judgeMoves(line) {
  const [position, ...results] = line.trim().split(/\s+/);
  const top = Math.max(...results.map((result) => WORTH[result] ?? 0));
  const judged = [];
  for (const [column, result] of results.entries()) {
    if (result === "-") continue;
    const columns = [...[...position].map((digit) => Number(digit) - 1), column];
    const actions = columns.map((input, turn) => ({ seat: turn % 2, type: "drop", input }));
    const { judge } = unwrap(reviewerOf(connectFour, makeRecord(connectFour, { seed: "" }, actions), budget));
    judged.push({ ...(await judge(position.length)), isMistake: WORTH[result] < top });
  }
  return judged;
}

/** Prints a line, and gives the share of the called moves that are mistakes. */
function report(name, moves, isCalled = ({ grade }) => grade === "serious mistake") {
  const called = moves.filter(isCalled);
  const right = called.filter(({ isMistake }) => isMistake).length;
  const mistakes = moves.filter(({ isMistake }) => isMistake).length;
  const percent = (whole) => `${((100 * right) / whole).toFixed(1)}%`;
  console.log(
    `${name}: ${right} of the ${called.length} called are mistakes (${percent(called.length)}), which is ${percent(mistakes)} of the ${mistakes} in ${moves.length} moves`,
  );
  return right / called.length;
}

const all = [];
for (const name of names) {
  const lines = readFileSync(join(folder, name), "utf8").split("\n");
  const moves = [];
  for (const line of lines.filter((one) => one.trim() !== "").slice(0, Number(values.positions ?? Infinity)))
    moves.push(...(await judgeMoves(line)));
  report(name, moves);
  all.push(...moves);
}
for (const least of [0.1, 0.2, 0.3, 0.5, 0.7]) report(`A loss of ${least} or more`, all, ({ loss }) => loss >= least);
if (!(report("Serious mistakes", all) >= TARGET)) process.exitCode = 1;
