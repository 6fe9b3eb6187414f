import type { Command } from "commander";
import { start, unwrap } from "knockon";
import { loadGame } from "../../node/load-game.ts";
import { GAME_HELP, gameOptionsFlag, wholeNumber } from "../arguments.ts";
import { example, printJson, showProgress } from "../output.ts";
import { perft } from "./count.ts";

interface Flags {
  depth: number;
  distinct?: boolean;
  seats?: number;
  seed: string;
  options?: unknown;
  json?: boolean;
}

export function addPerft(program: Command): void {
  program
    .command("perft")
    .description("count the game tree to a depth, to check rules against known figures")
    .argument("<game>", GAME_HELP)
    .requiredOption("--depth <n>", "how many actions deep", wholeNumber(0, 200))
    .option("--distinct", "count each position once")
    .option("--seats <n>", "how many seats", wholeNumber(1))
    .option("--seed <text>", "the seed, which fixes all chance", "perft")
    .addOption(gameOptionsFlag())
    .option("--json", "print { counts }")
    .addHelpText("after", example("knockon perft connect-four --depth 8 --distinct"))
    .action(async (name: string, flags: Flags) => {
      const { game } = await loadGame(name);
      const { match } = unwrap(start(game, flags));
      const counts = perft(game, match, flags.depth, !!flags.distinct, (visited) =>
        showProgress(`${visited} positions`),
      );
      showProgress("");
      if (flags.json) printJson({ counts });
      else
        console.log(
          ["depth  count", ...counts.map((count, depth) => `${String(depth).padStart(5)}  ${count}`)].join("\n"),
        );
    });
}
