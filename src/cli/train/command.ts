import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { commaList, GAME_HELP, wholeNumber } from "../arguments.ts";
import { addSetupFlags, type MatchFlags, warnMidway, workersFlag } from "../lab.ts";
import { example, printJson, showProgress, warn } from "../output.ts";
import { describeResult, progressPrinter, warningsOf } from "./display.ts";

interface Flags extends Omit<MatchFlags, "seats" | "maxActions"> {
  minutes?: number;
  games?: number;
  out?: string;
  fresh?: boolean;
  seats?: number[];
  workers?: number;
  db?: string;
  json?: boolean;
}

function minutes(text: string): number {
  if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0, such as 5 or 0.5.");
}

export function addTrain(program: Command): void {
  const command = program
    .command("train")
    .description("teach a bot to play a game, by self-play")
    .argument("<game>", GAME_HELP)
    .option("--minutes <n>", "how long to train (default: 5); with --games, only a hard limit", minutes)
    .option("--games <n>", "train for this many games, with which the file repeats exactly", wholeNumber(1))
    .option("--out <file>", "the model's file; training goes on from it if it exists (default: beside the game)")
    .option("--fresh", "start from nothing, and replace the model in that file")
    .option("--seats <a,b>", "the seat counts to train for (default: all, up to 6)", (text) =>
      commaList(text).map(wholeNumber(1)),
    );
  addSetupFlags(command)
    .addOption(workersFlag())
    .option("--db <url>", "queue the practice in PostgreSQL, for knockon worker")
    .option("--json", "print the result as JSON")
    .addHelpText("after", example("knockon train ./game.ts --minutes 5"))
    .action(async (game: string, flags: Flags) => {
      const { train } = await import("knockon/lab");
      const { modelFileOf } = await import("../../node/model-file.ts");
      const control = new AbortController();
      const signals = ["SIGINT", "SIGTERM"];
      const print = progressPrinter();
      const result = await train({
        ...flags,
        game,
        signal: control.signal,
        onWarning: warnMidway,
        onProgress(progress) {
          // Until the game has loaded a signal ends the process, since a file that loops would never let a handler run.
          // After that the handlers stay: npx passes on a Ctrl-C that the terminal has sent here too.
          for (const signal of signals.splice(0)) process.on(signal, () => control.abort());
          print(progress);
        },
      });
      showProgress("");
      for (const warning of warningsOf(result)) warn(warning);
      if (flags.json) printJson(result);
      else process.stdout.write(describeResult(result, resolve(result.out) === modelFileOf(resolve(game))));
    });
}
