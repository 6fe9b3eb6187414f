import { type Command, Option } from "commander";
import { printable } from "../../text/printable.ts";
import { example } from "../output.ts";

export const FROM_HELP = "where npm should get Knockon: a version, git URL or tarball (default: a copy of this one)";

export function addNew(program: Command): void {
  program
    .command("new")
    .description("start a game of your own, with a test and a React board")
    .argument("<name>", "the folder to make; its name becomes the game's id")
    .addOption(
      new Option("--template <kind>", "a board game, cards with triggers and secrets, or a grid with patterns")
        .choices(["board", "cards", "grid"])
        .default("board"),
    )
    .option("--from <source>", FROM_HELP)
    .addHelpText("after", example("knockon new duel --template cards"))
    .action(async (name: string, flags: { template: string; from?: string }) => {
      const { newProject } = await import("./new-project.ts");
      await newProject(name, flags.template, flags.from);
      const folder = printable(/^[\w./-]+$/.test(name) ? name : `"${name}"`);
      console.log(`Made ${folder}. To play it:\n  cd ${folder}\n  npm install\n  npm start`);
    });
}
