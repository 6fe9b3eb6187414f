import { type Command, InvalidArgumentError } from "commander";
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

interface Flags extends RunFlags, OutputFlags {
  bots: string[];
  games?: number;
  untilDecided?: boolean;
  margin?: number;
}

function margin(text: string): number {
  if (Number(text) > 0 && Number(text) < 0.5) return Number(text);
  throw new InvalidArgumentError("It must be above 0 and below 0.5: 0.05 stands for shares of 45% to 55%.");
}

export function addArena(program: Command): void {
  const command = program
    .command("arena")
    .description("play bots against each other, with rotated seats and paired seeds")
    .argument("<game>", GAME_HELP)
    .requiredOption("--bots <a,b>", "ids or files; mcts@400 and mcts@50ms have budgets of their own", commaList)
    .option("--games <n>", "how many games (default: 100, or at most 10000 with --until-decided)", wholeNumber(1))
    .option("--until-decided", "with two bots, stop as soon as one is stronger or they are even")
    .option("--margin <share>", "how near to a half counts as even (default: 0.05)", margin);
  addOutputFlags(addRunFlags(command))
    .addHelpText("after", example("knockon arena connect-four --bots mcts,random --games 200 --time 100"))
    .action(async (game: string, flags: Flags) => {
      checkOutputs(flags);
      const { arena, arenaReport } = await import("knockon/lab");
      const result = await arena({ ...runSettings(flags), game });
      await present(flags, result, arenaReport(result));
    });
}
