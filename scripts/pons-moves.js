// Reads Connect Four positions in which every move has been solved. They are in files named like moves_L2_R2.
//
// A line is the columns played (1 to 7), then the value of playing each column: W, D or L, or - if it is full. A move is
// a mistake if another has a better value.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const WORTH = { W: 2, D: 1, L: 0 };

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Each file's name and positions. Columns count from 0, and a full one has no entry in `moves`. */
export function solvedSets(folder = "") {
  const isFolder = existsSync(folder) && statSync(folder).isDirectory();
  const names = isFolder ? readdirSync(folder).filter((name) => name.startsWith("moves_")) : [];
  if (names.length === 0)
    refuse("Name a folder that holds positions with the value of each move, such as moves_L2_R2.");
  return names.sort().map((name) => ({
    name,
    positions: readFileSync(join(folder, name), "utf8").trim().split("\n").map(positionOf),
  }));
}

function positionOf(line) {
  const [digits, ...results] = line.trim().split(/\s+/);
  const top = Math.max(...results.map((result) => WORTH[result] ?? 0));
  return {
    played: [...digits].map((digit) => Number(digit) - 1),
    moves: results.flatMap((result, column) => (result === "-" ? [] : { column, isMistake: WORTH[result] < top })),
  };
}
