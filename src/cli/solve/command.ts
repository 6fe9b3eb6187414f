import type { Command } from "commander";
import { example } from "../output.ts";
import { addSolveConnectFour } from "./connect-four/command.ts";
import { addSolveMaze } from "./maze/command.ts";

export function addSolve(program: Command): void {
  const solve = program
    .command("solve")
    .description("solve the positions in a file exactly")
    .addHelpText("after", example("knockon solve connect-four positions.txt"));
  addSolveConnectFour(solve);
  addSolveMaze(solve);
}
