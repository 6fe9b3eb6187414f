import type { Command } from "commander";
import { printable } from "../../text/printable.ts";
import { PUBLIC_RULES_HELP } from "../arguments.ts";
import { FROM_HELP } from "../new/command.ts";
import { example } from "../output.ts";
import type { BuildSettings } from "./build-project.ts";

export function addBuild(program: Command): void {
  program
    .command("build")
    .description("bundle your game, its board and its model into a folder to deploy")
    .argument("<game>", "the game's .ts or .js file")
    .option("--board <file>", "its React board (default: the one beside it)")
    .option("--public-rules", PUBLIC_RULES_HELP)
    .option("--out <folder>", "where to write; the earlier versions that it holds are kept", "dist")
    .option("--replace", "overwrite the folder's copy of this version, even if the rules play differently")
    .option("--from <source>", FROM_HELP)
    .addHelpText("after", example("knockon build ./game.ts --out dist"))
    .action(async (file: string, flags: BuildSettings) => {
      const { buildProject } = await import("./build-project.ts");
      const { versions, hasModel } = await buildProject(file, flags);
      const [version, ...earlier] = versions;
      const model = hasModel ? ", with its model" : "";
      const kept = earlier.length > 0 ? `, and kept ${earlier.join(", ")}` : "";
      console.log(
        `Built version ${version} in ${printable(flags.out)}${model}${kept}. Copy it to a server, and run there:\n  npm install\n  npm start`,
      );
    });
}
