import { readFileSync } from "node:fs";
import { createRandom, simulate, start, unwrap } from "knockon";
import { type MazePuzzle, maze, solveMaze } from "knockon/games";
import { race, spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const file = new URL("../../test/maze/fixtures/puzzles.jsonl", import.meta.url);
const lines = readFileSync(file, "utf8").trim().split("\n");
const puzzles = lines.map((line) => JSON.parse(line) as MazePuzzle & { id: string; depth: number });

function solveAll(): number {
  const began = performance.now();
  for (const puzzle of puzzles) {
    const { depth } = unwrap(solveMaze(puzzle));
    if (depth !== puzzle.depth) throw new Error(`${puzzle.id} takes ${puzzle.depth} turns, not ${depth}.`);
  }
  return performance.now() - began;
}

console.log(`The maze solver, on ${puzzles.length} puzzles of side 7 to 31 and of 1 to 5 turns`);
report("all of them, in a cold process", solveAll(), { unit: " ms", atMost: 1000 });
report("all of them, once warm", spread(Array.from({ length: 7 }, solveAll)), { unit: " ms" });
report("the most memory of the whole process", process.resourceUsage().maxRSS / 1024, { unit: " MB", atMost: 200 });

const random = createRandom("bench");

function playout(size: number): () => number {
  const { match } = unwrap(start(maze, { seats: 2, seed: "bench", options: { size } }));
  return () => {
    const simulation = simulate(maze, match);
    let actions = 0;
    for (; !simulation.match.outcome; actions++) simulation.apply(simulation.randomAction(random));
    return actions;
  };
}

console.log("Random playouts of the maze");
const rates = await race({ small: playout(7), large: playout(31) });
report("side 7", spread(rates.small), { unit: " actions/s" });
report("side 31", spread(rates.large), { unit: " actions/s" });
