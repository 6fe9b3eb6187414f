// Measures how many of the moves that a review calls serious mistakes are mistakes, on solved Connect Four positions.
// Usage: node scripts/check-review.js FOLDER [--moves N] [--iterations N], after a build.
//
// pons-moves.js describes the folder. The sample is drawn from every legal move of every position with a fixed seed, so a
// larger one begins with the smaller.
import { parseArgs } from "node:util";
import { createRandom, makeRecord, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import { reviewerOf } from "../dist/bots/review/index.js";
import { modelOf } from "../dist/bots/trained.js";
import { refuse, solvedSets } from "./pons-moves.js";

const TARGET = 0.9;

const { positionals, values } = parseArgs({
  options: { moves: { type: "string", default: "250" }, iterations: { type: "string" } },
  allowPositionals: true,
});
for (const [flag, text] of Object.entries(values))
  if (!/^[1-9]\d*$/.test(text)) refuse(`--${flag} takes a whole number from 1, not "${text}".`);
const sets = solvedSets(positionals[0]);
const budget = values.iterations ? { iterations: Number(values.iterations) } : {};

const movesIn = ({ name, positions }) =>
  positions.flatMap(({ played, moves }) =>
    moves.map(({ column, isMistake }) => ({ name, columns: [...played, column], isMistake })),
  );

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
const sample = createRandom("sample").shuffle(sets.flatMap(movesIn)).slice(0, Number(values.moves));
const judged = [];
for (const move of sample) judged.push({ ...move, ...(await judgeLast(move.columns)) });
for (const { name } of sets)
  report(
    name,
    judged.filter((move) => move.name === name),
  );
for (const least of [0.1, 0.2, 0.7]) report(`A loss of ${least} or more`, judged, ({ loss }) => loss >= least);
if (!(report("Serious mistakes", judged) >= TARGET)) process.exitCode = 1;
