import { createRequire } from "node:module";
import { Command } from "commander";
import { printable } from "../text/printable.ts";
import { addPerft } from "./commands/perft.ts";

/** Every command. A command imports its machinery when it runs, so that the others start quickly. */
export function makeProgram(): Command {
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  const program = new Command("knockon")
    .description("Turn-based games in which one move sets off many things.")
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) =>
        write(
          `knockon: ${printable(
            text
              .replace(/^error: /, "")
              .trim()
              .replaceAll("\n", " "),
          )}\n`,
        ),
    })
    .addHelpText("after", "\nExample:\n  knockon serve --port 3000");
  addPerft(program);
  return program;
}
