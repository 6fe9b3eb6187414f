import type { Command } from "commander";
import { KnockonError, replay, stepsFor } from "knockon";
import { unwrapFrom } from "../../node/files.ts";
import { wholeNumber } from "../arguments.ts";
import { example, printJson } from "../output.ts";
import { describeOutcome } from "../play/outcome.ts";
import { GAME_FILE_HELP, openRecord, RECORD_HELP } from "./open-record.ts";

interface Flags {
  game?: string;
  seat?: number;
  json?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("play a record again, and print its steps")
    .argument("<record>", RECORD_HELP)
    .option("--game <file>", GAME_FILE_HELP)
    .option("--seat <n>", "show only what this seat saw", wholeNumber(0))
    .option("--json", "print the steps, the lists joined end to end")
    .addHelpText("after", example("knockon replay match.json", "knockon replay match.json --game ./game.ts --seat 1"))
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { printSteps } = await import("knockon/testing");
  const { record, game } = await openRecord(path, flags.game);
  const { match, history } = unwrapFrom(path, replay(game, record));
  const { seat } = flags;
  if (seat !== undefined && seat >= match.seats)
    throw new KnockonError("bad-seat", `--seat must be from 0 to ${match.seats - 1}.`);

  const lists = history.map(({ steps }) => (seat === undefined ? steps : stepsFor(game, steps, seat)));
  if (flags.json) printJson(lists.flat());
  else console.log([...lists.map(printSteps), describeOutcome(game, match)].join("\n"));
}
