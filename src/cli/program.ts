import { createRequire } from "node:module";
import { Command } from "commander";
import { addAnalyze } from "./analyze/command.ts";
import { addArena } from "./arena/command.ts";
import { addBot } from "./bot/command.ts";
import { addBuild } from "./build/command.ts";
import { addCheck } from "./check/command.ts";
import { addNew } from "./new/command.ts";
import { warn } from "./output.ts";
import { addPatterns } from "./patterns/command.ts";
import { addPerft } from "./perft/command.ts";
import { addPlay } from "./play/command.ts";
import { addProfile } from "./profile/command.ts";
import { addReplay } from "./replay/command.ts";
import { addReview } from "./review/command.ts";
import { addServe } from "./serve/command.ts";
import { addSolve } from "./solve/command.ts";
import { addTrain } from "./train/command.ts";
import { addResume, addVersions } from "./versions/command.ts";
import { addWorker } from "./worker/command.ts";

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
  addReview(program);
  addPerft(program);
  addArena(program);
  addAnalyze(program);
  addTrain(program);
  addCheck(program);
  addProfile(program);
  addWorker(program);
  addBot(program);
  addPatterns(program);
  addNew(program);
  addBuild(program);
  addVersions(program);
  addResume(program);
  addSolve(program);
  return program;
}
