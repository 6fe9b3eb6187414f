import type { Command } from "commander";
import { plural } from "../../text/plural.ts";
import { addToList, wholeNumber } from "../arguments.ts";
import { warnMidway, workersFlag } from "../lab.ts";
import { example, printJson, showProgress } from "../output.ts";

interface Flags {
  db: string;
  game?: string[];
  bot?: string[];
  workers?: number;
  idle?: number;
  json?: boolean;
}

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("play the games that arena, analyze and train have queued with --db")
    .requiredOption("--db <url>", "the PostgreSQL database")
    .option("--game <file>", "a game that it may play, besides the shipped ones; may be repeated", addToList)
    .option("--bot <file>", "a bot that it may run, besides the shipped ones; may be repeated", addToList)
    .addOption(workersFlag())
    .option("--idle <seconds>", "exit after this long with nothing to play", wholeNumber(0))
    .option("--json", "print { games, refused } on exit")
    .addHelpText("after", example("knockon worker --db postgres://lab@db.example/lab --game ./duel.ts"))
    .action(async (flags: Flags) => {
      const { work } = await import("knockon/lab");
      const control = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => control.abort());
      const result = await work({
        db: flags.db,
        games: flags.game,
        bots: flags.bot,
        workers: flags.workers,
        idleSeconds: flags.idle,
        signal: control.signal,
        onReady: (workers) => flags.json || console.log(`Waiting for games, with ${plural(workers, "thread")}.`),
        onProgress: (games) => showProgress(`${games} played`),
        onWarning: warnMidway,
      });
      showProgress("");
      if (flags.json) printJson(result);
      else console.log(`Games played: ${result.games}. Runs refused: ${result.refused}.`);
      if (result.refused > 0 && result.games === 0 && !control.signal.aborted) process.exitCode = 2;
    });
}
