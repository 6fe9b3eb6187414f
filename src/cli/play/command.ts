import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { canSample, type Game, makeRecord, type RecordedAction, start, unwrap } from "knockon";
import { fileError } from "../../node/files.ts";
import { loadGame } from "../../node/load-game.ts";
import { commaList, GAME_HELP, gameOptionsFlag, wholeNumber } from "../arguments.ts";
import { example, printJson } from "../output.ts";
import { describeOutcome } from "./outcome.ts";

interface Flags {
  seats?: string[];
  seed?: string;
  time: number;
  iterations?: number;
  options?: unknown;
  record?: string;
  json?: boolean;
}

export function addPlay(program: Command): void {
  program
    .command("play")
    .description("play a match in the terminal")
    .argument("<game>", GAME_HELP)
    .option(
      "--seats <list>",
      'for each seat, "human", a bot\'s id or file, or a trained model (default: you against mcts)',
      commaList,
    )
    .option("--seed <text>", "the match's seed (default: a random one)")
    .option("--time <ms>", "how long a bot thinks", wholeNumber(1, 600_000), 500)
    .addOption(
      new Option("--iterations <n>", "a repeatable budget, in place of time")
        .argParser(wholeNumber(1))
        .conflicts("time"),
    )
    .addOption(gameOptionsFlag())
    .option("--record <file>", "save the record, even of an unfinished match")
    .option("--json", "print the record, and the play on standard error")
    .addHelpText("after", example("knockon play connect-four --seats human,mcts --record match.json"))
    .action(run);
}

/** A person and a bot, or as near to that as the game allows. */
function defaultSeats(game: Game): string[] {
  const count = Math.max(game.seats.min, Math.min(2, game.seats.max));
  return ["human", ...Array<string>(count - 1).fill(canSample(game) ? "mcts" : "random")];
}

async function run(name: string, flags: Flags): Promise<void> {
  const { loadBot } = await import("../../node/load-bot.ts");
  const { play } = await import("./play.ts");
  const loaded = await loadGame(name);
  const seats = flags.seats ?? defaultSeats(loaded.game);
  const given = { seats: seats.length, seed: flags.seed ?? randomUUID(), options: flags.options };
  const opening = unwrap(start(loaded.game, given));
  const bots = await Promise.all(
    seats.map((who) => (who.toLowerCase() === "human" ? null : loadBot(who, loaded.game, given.seats))),
  );
  const actions: RecordedAction[] = [];
  const record = makeRecord(loaded.game, given, actions);
  const say = flags.json ? console.error : console.log;
  const budget = flags.iterations ? { iterations: flags.iterations } : { timeMs: flags.time };

  // Saving first finds a bad path before anyone has played a whole match.
  await save(flags.record, record);
  try {
    const setup = { loaded, bots, budget, seed: given.seed, say, onAction: () => save(flags.record, record) };
    say(describeOutcome(loaded.game, await play(setup, opening, actions)));
  } finally {
    if (flags.json) printJson(record);
  }
}

async function save(path: string | undefined, record: object): Promise<void> {
  if (path === undefined) return;
  await writeFile(path, `${JSON.stringify(record)}\n`).catch((error) => Promise.reject(fileError(path, error)));
}
