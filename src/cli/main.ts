import { CommanderError } from "commander";
import { reportError } from "./output.ts";
import { makeProgram } from "./program.ts";

// A reader that stops early, as `head` does, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await makeProgram().parseAsync();
} catch (error) {
  // Commander has said what was wrong already.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else process.exitCode = reportError(error);
}
