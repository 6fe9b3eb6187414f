// Solves Pascal Pons's Connect Four test sets with `knockon solve`, and compares every score.
// Usage: node scripts/check-pons.js FOLDER, where FOLDER holds files named like Test_L3_R1.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../bin/knockon.js", import.meta.url));

/** 0 for a draw, else 22 minus the winner's discs at the win, negative for a loss. */
function scoreOf({ position, result, plies }) {
  if (result === "draw") return 0;
  const size = 22 - Math.ceil((position.length + plies) / 2);
  return result === "win" ? size : -size;
}

const linesOf = (text) => text.split("\n").filter((line) => line.trim() !== "");

const [folder = ""] = process.argv.slice(2);
const isFolder = existsSync(folder) && statSync(folder).isDirectory();
const names = isFolder ? readdirSync(folder).filter((name) => name.startsWith("Test_")) : [];
if (names.length === 0) {
  console.error("Name a folder that holds Pons's test sets, such as Test_L3_R1.");
  process.exit(2);
}

for (const name of names) {
  const file = join(folder, name);
  const began = performance.now();
  const { stdout } = spawnSync(process.execPath, [BIN, "solve", "connect-four", file, "--json"], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  const solutions = linesOf(stdout).map((line) => JSON.parse(line));
  const scores = new Map(solutions.map((solution) => [solution.position, scoreOf(solution)]));
  const cases = linesOf(readFileSync(file, "utf8")).map((line) => line.trim().split(/\s+/));
  const wrong = cases.filter(([position, score]) => scores.get(position) !== Number(score));
  for (const [position, score] of wrong) console.log(`${position}: ${scores.get(position)}, but should be ${score}`);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  console.log(`${name}: ${cases.length - wrong.length} of ${cases.length} exact, in ${seconds} s`);
  if (wrong.length > 0) process.exitCode = 1;
}
