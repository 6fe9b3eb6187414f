import type { Command } from "commander";
import { printable } from "../../text/printable.ts";
import { FROM_HELP } from "../new/command.ts";
import { example } from "../output.ts";
import type { BuildSettings } from "./build-project.ts";

export function addBuild(program: Command): void {
  program
    .command("build")
    .description("bundle your game and its board into a folder to deploy")
    .argument("<game>", "the game's .ts or .js file")
    .option("--board <file>", "its React board (default: the one beside it)")
    .option("--out <folder>", "where to write", "dist")
    .option("--from <source>", FROM_HELP)
    .addHelpText("after", example("knockon build ./game.ts --out dist"))
    .action(async (file: string, flags: BuildSettings) => {
      const { buildProject } = await import("./build-project.ts");
      await buildProject(file, flags);
      console.log(`Built ${printable(flags.out)}. Copy it to a server, and run there:\n  npm install\n  npm start`);
    });
}
