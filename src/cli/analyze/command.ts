import type { Command } from "commander";
import { commaList, GAME_HELP, wholeNumber } from "../arguments.ts";
import {
  addOutputFlags,
  addRunFlags,
  checkOutputs,
  type OutputFlags,
  present,
  type RunFlags,
  runSettings,
} from "../lab.ts";
import { example } from "../output.ts";
import { mazeTable } from "./maze-table.ts";

interface Flags extends RunFlags, OutputFlags {
  bot?: string;
  games?: number;
  ladder?: number;
  retest?: number;
  track?: string[];
}

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("measure a game's size, fairness, depth and cascades, and what goes with winning")
    .argument("<game>", GAME_HELP)
    .option(
      "--bot <bot>",
      "the bot in every seat (default: hard if the game has a model, else mcts, at 100 iterations)",
    )
    .option("--games <n>", "how many games (default: 200)", wholeNumber(1))
    .option(
      "--ladder <n>",
      "the games between each two budgets; 0 for none (default: a fifth of --games)",
      wholeNumber(0),
    )
    .option(
      "--retest <n>",
      "the games to play again at a quarter of the budget; 0 for none (default: all)",
      wholeNumber(0),
    )
    .option("--track <a,b>", "the inputs and event fields to count by value, such as cardPlayed.card", commaList);
  addOutputFlags(addRunFlags(command))
    .addHelpText("after", example("knockon analyze connect-four --html report.html"))
    .action(async (game: string, flags: Flags) => {
      checkOutputs(flags);
      const { analysisReport, analyze } = await import("knockon/lab");
      const settings = runSettings(flags);
      const analysis = await analyze({ ...settings, game });
      const report = analysisReport(analysis);
      if (game.toLowerCase() !== "maze") return present(flags, analysis, report);

      // The lab knows no game, so what only the maze's solver can measure is added here.
      const planDepths = (await import("./maze-depths.ts")).mazeDepths({
        seed: analysis.seed,
        onProgress: (size, done, total) => settings.onProgress({ stage: `plans on side ${size}`, done, total }),
      });
      return present(
        flags,
        { ...analysis, planDepths },
        { ...report, tables: [...report.tables, mazeTable(planDepths)] },
      );
    });
}
