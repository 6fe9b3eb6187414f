import type { Command } from "commander";
import { example } from "../output.ts";
import { addSolveConnectFour } from "./solve-connect-four.ts";
import { addSolveMaze } from "./solve-maze.ts";

export function addSolve(program: Command): void {
  const solve = program
    .command("solve")
    .description("solve the positions in a file exactly")
    .addHelpText("after", example("knockon solve connect-four positions.txt"));
  addSolveConnectFour(solve);
  addSolveMaze(solve);
}
