// The Web Worker that works out a hint for hint.ts.
import type { Situation } from "knockon";
import { runBot } from "knockon/bots";
import { type MazeState, maze, mazePuzzle, pathfinder, solveMaze } from "knockon/games";
import type { Hint } from "./hint.ts";

// An iteration of pathfinder is 256 positions. It gets more than the solver, so it finds any plan that is promised.
const MAX_POSITIONS = 1_000_000;
const ITERATIONS = 5000;

addEventListener("message", async ({ data: situation }: MessageEvent<Situation<MazeState>>) => {
  const { action } = await runBot({
    game: maze,
    bot: pathfinder,
    situation,
    seed: "hint",
    iterations: ITERATIONS,
  });
  const puzzle = mazePuzzle(situation.view, situation.active[0]);
  const solved = action.type === "shift" ? solveMaze(puzzle, { maxPositions: MAX_POSITIONS }) : null;
  postMessage({ action, turns: solved?.ok ? solved.value.depth : null } satisfies Hint);
});
