import type { Command } from "commander";
import { KnockonError, replay, stepsFor } from "knockon";
import { readRecord, unwrapFrom } from "../../node/files.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { loadGame } from "../../node/load-game.ts";
import { wholeNumber } from "../arguments.ts";
import { example, printJson } from "../output.ts";
import { describeOutcome } from "../play/outcome.ts";

interface Flags {
  game?: string;
  seat?: number;
  json?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("play a record again, and print its steps")
    .argument("<record>", 'a record file, or "-" for standard input')
    .option("--game <file>", "the game's file, if it is not a shipped game")
    .option("--seat <n>", "show only what this seat saw", wholeNumber(0))
    .option("--json", "print the steps, the lists joined end to end")
    .addHelpText("after", example("knockon replay match.json", "knockon replay match.json --game ./game.ts --seat 1"))
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { printSteps } = await import("knockon/testing");
  const record = await readRecord(path);
  const unknown = new KnockonError(
    "unknown-game",
    `${path}: ${JSON.stringify(record.game)} is not a shipped game. Give its file with --game.`,
  );
  // A record may come from anyone, so it never chooses a file to run.
  if (flags.game === undefined && isCodeFile(record.game)) throw unknown;
  const { game } = await (flags.game === undefined
    ? loadGame(record.game).catch(() => Promise.reject(unknown))
    : loadGame(flags.game));
  const { match, history } = unwrapFrom(path, replay(game, record));
  const { seat } = flags;
  if (seat !== undefined && seat >= match.seats)
    throw new KnockonError("bad-seat", `--seat must be from 0 to ${match.seats - 1}.`);

  const lists = history.map(({ steps }) => (seat === undefined ? steps : stepsFor(game, steps, seat)));
  if (flags.json) printJson(lists.flat());
  else console.log([...lists.map(printSteps), describeOutcome(game, match)].join("\n"));
}
