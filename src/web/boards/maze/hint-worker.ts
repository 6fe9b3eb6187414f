import { runBot } from "knockon/bots";
import { maze, mazePuzzle, pathfinder, solveMaze } from "knockon/games";
import type { Hint, HintRequest } from "./hint.ts";

// An iteration of pathfinder is 256 positions. It gets more than the solver, so it finds any plan that is promised.
const MAX_POSITIONS = 1_000_000;
const ITERATIONS = 5000;

addEventListener("message", async ({ data: { situation, legal } }: MessageEvent<HintRequest>) => {
  const { action } = await runBot({
    game: maze,
    bot: pathfinder,
    situation,
    legal,
    seed: "hint",
    iterations: ITERATIONS,
  });
  const puzzle = mazePuzzle(situation.view, situation.active[0]);
  const solved = action.type === "shift" ? solveMaze(puzzle, { maxPositions: MAX_POSITIONS }) : null;
  postMessage({ action, turns: solved?.ok ? solved.value.depth : null } satisfies Hint);
});
