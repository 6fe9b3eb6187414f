import { createRequire } from "node:module";
import { Command } from "commander";
import { addAnalyze } from "./commands/analyze.ts";
import { addArena } from "./commands/arena.ts";
import { addBot } from "./commands/bot.ts";
import { addBuild } from "./commands/build.ts";
import { addCheck } from "./commands/check.ts";
import { addNew } from "./commands/new.ts";
import { addPatterns } from "./commands/patterns.ts";
import { addPerft } from "./commands/perft.ts";
import { addPlay } from "./commands/play.ts";
import { addReplay } from "./commands/replay.ts";
import { addServe } from "./commands/serve.ts";
import { addSolve } from "./commands/solve.ts";
import { addWorker } from "./commands/worker.ts";
import { warn } from "./output.ts";

/** Every command. A command imports its machinery when it runs, so that the others start quickly. */
export function makeProgram(): Command {
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  const program = new Command("knockon")
    .description("Turn-based games in which one move sets off many things.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text) => warn(text.replace(/^error: |\n$/g, "").replaceAll("\n", " ")) })
    .addHelpText("after", "\nExample:\n  knockon serve --port 3000");
  addServe(program);
  addPlay(program);
  addReplay(program);
  addPerft(program);
  addArena(program);
  addAnalyze(program);
  addCheck(program);
  addWorker(program);
  addBot(program);
  addPatterns(program);
  addNew(program);
  addBuild(program);
  addSolve(program);
  return program;
}
