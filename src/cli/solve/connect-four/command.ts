import type { Command } from "commander";
import { wholeNumber } from "../../arguments.ts";
import { example } from "../../output.ts";

export function addSolveConnectFour(solve: Command): void {
  solve
    .command("connect-four")
    .description("find who wins each position, how soon, and the best column")
    .argument("<file>", 'a position a line, as the columns played (1 to 7); "-" is standard input')
    .option("--time <ms>", "give up on a position after this long", wholeNumber(1), 60_000)
    .option("--json", "print a line a position: { position, result, plies, column }")
    .addHelpText("after", example("echo 4455 | knockon solve connect-four -"))
    .action(async (file: string, flags: { time: number; json?: boolean }) => {
      const { solveConnectFour } = await import("./positions.ts");
      process.exitCode = await solveConnectFour(file, flags.time, !!flags.json);
    });
}
