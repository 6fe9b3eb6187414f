// Measures how many of the moves that a review calls serious mistakes are mistakes, on solved Connect Four positions.
// Usage: node scripts/check-review.js FOLDER [--moves N] [--iterations N], after a build.
//
// FOLDER holds files named like moves_L2_R2. A line is the columns played (1 to 7), then the value of playing each
// column: W, D or L, or - if it is full. A move is a mistake if another has a better value. The sample is drawn from
// every legal move of every position with a fixed seed, so a larger one begins with the smaller.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createRandom, makeRecord, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import { reviewerOf } from "../dist/bots/review/index.js";
import { modelOf } from "../dist/bots/trained.js";

const WORTH = { W: 2, D: 1, L: 0 };
const TARGET = 0.9;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const { positionals, values } = parseArgs({
  options: { moves: { type: "string", default: "250" }, iterations: { type: "string" } },
  allowPositionals: true,
});
for (const [flag, text] of Object.entries(values))
  if (!/^[1-9]\d*$/.test(text)) refuse(`--${flag} takes a whole number from 1, not "${text}".`);
const [folder = ""] = positionals;
const isFolder = existsSync(folder) && statSync(folder).isDirectory();
const names = isFolder ? readdirSync(folder).filter((name) => name.startsWith("moves_")) : [];
if (names.length === 0) refuse("Name a folder that holds positions with the value of each move, such as moves_L2_R2.");
const budget = values.iterations ? { iterations: Number(values.iterations) } : {};

function movesIn(name) {
  const lines = readFileSync(join(folder, name), "utf8").trim().split("\n");
  return lines.flatMap((line) => {
    const [position, ...results] = line.trim().split(/\s+/);
    const top = Math.max(...results.map((result) => WORTH[result] ?? 0));
    const played = [...position].map((digit) => Number(digit) - 1);
    return results.flatMap((result, column) =>
      result === "-" ? [] : { name, columns: [...played, column], isMistake: WORTH[result] < top },
    );
  });
}

function judgeLast(columns) {
  const actions = columns.map((input, turn) => ({ seat: turn % 2, type: "drop", input }));
  const { judge } = unwrap(reviewerOf(connectFour, makeRecord(connectFour, { seed: "" }, actions), budget));
  return judge(actions.length - 1);
}

/** Prints a line, and gives the share of the called moves that are mistakes. */
function report(name, moves, isCalled = ({ grade }) => grade === "serious mistake") {
  const called = moves.filter(isCalled);
  const right = called.filter(({ isMistake }) => isMistake).length;
  const mistakes = moves.filter(({ isMistake }) => isMistake).length;
  const percent = (whole) => (whole > 0 ? `${((100 * right) / whole).toFixed(1)}%` : "none");
  console.log(
    `${name}: ${right} of the ${called.length} called are mistakes (${percent(called.length)}), which is ${percent(mistakes)} of the ${mistakes} in ${moves.length} moves`,
  );
  return right / called.length;
}

console.log((await modelOf(connectFour)) ? "With the game's model" : "With no model");
const sample = createRandom("sample").shuffle(names.sort().flatMap(movesIn)).slice(0, Number(values.moves));
const judged = [];
for (const move of sample) judged.push({ ...move, ...(await judgeLast(move.columns)) });
for (const name of names)
  report(
    name,
    judged.filter((move) => move.name === name),
  );
for (const least of [0.1, 0.2, 0.7]) report(`A loss of ${least} or more`, judged, ({ loss }) => loss >= least);
if (!(report("Serious mistakes", judged) >= TARGET)) process.exitCode = 1;
