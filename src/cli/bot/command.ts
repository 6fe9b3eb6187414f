import { type Command, Option } from "commander";
import { GAME_HELP, wholeNumber } from "../arguments.ts";
import { example } from "../output.ts";
import type { RemoteBotFlags } from "./remote-bot.ts";

export function addBot(program: Command): void {
  program
    .command("bot")
    .description("take a seat in a match on any server, and play it with a bot that thinks on this machine")
    .argument("<link>", "the match's link, or its id with --server")
    .option("--bot <bot>", "a shipped bot's id, a .ts or .js file, or a trained model", "mcts")
    .option("--game <game>", `${GAME_HELP} (default: the shipped game that the match is of)`)
    .option("--server <url>", "the server's address, with any prefix")
    .option("--name <name>", "the name to sit under (default: the bot's id)")
    .option("--seat <n>", "the seat to take (default: the lowest that is free)", wholeNumber(0))
    .addOption(new Option("--token <token>", "play a seat that is taken already").env("KNOCKON_TOKEN"))
    .option(
      "--time <ms>",
      "the most time to think; less if the match's clock is short",
      wholeNumber(1, 3_600_000),
      1000,
    )
    .option("--iterations <n>", "stop thinking after so many iterations", wholeNumber(1))
    .option("--min-time <ms>", "the least time before it moves", wholeNumber(0, 3_600_000), 0)
    .option("--json", "print { id, seat, outcome, actions, fallbacks } at the end")
    .addHelpText("after", example("knockon bot http://localhost:3000/match/MATCH-ID --bot ./mine.ts --time 500"))
    .action(async (link: string, flags: RemoteBotFlags) => {
      const { playRemotely } = await import("./remote-bot.ts");
      await playRemotely(link, flags);
    });
}
