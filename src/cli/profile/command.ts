import type { Command } from "commander";
import { loadGame } from "../../node/load-game.ts";
import { printable } from "../../text/printable.ts";
import { GAME_HELP, gameOptionsFlag, wholeNumber } from "../arguments.ts";
import { example, printJson, showProgress } from "../output.ts";

interface Flags {
  time: number;
  seats?: number;
  seed: string;
  options?: unknown;
  json?: boolean;
}

export function addProfile(program: Command): void {
  program
    .command("profile")
    .description("show where the time of a playout and of a search goes, rule by rule")
    .argument("<game>", GAME_HELP)
    .option("--time <ms>", "the length of each run; in all it takes nine times that", wholeNumber(1, 60_000), 1000)
    .option("--seats <n>", "how many seats", wholeNumber(1))
    .option("--seed <text>", "the seed of the match and of the random actions", "profile")
    .addOption(gameOptionsFlag())
    .option("--json", "print the profile as JSON")
    .addHelpText("after", example("knockon profile game.ts"))
    .action(async (name: string, flags: Flags) => {
      const { game } = await loadGame(name);
      const { profile } = await import("../../lab/profile/profile.ts");
      const { profileReport } = await import("../../lab/report/profile-report.ts");
      const { formatText } = await import("../../lab/report/text.ts");
      showProgress(`Profiling ${game.id}`);
      const result = await profile(game, { ...flags, timeMs: flags.time, now: () => performance.now() });
      showProgress("");
      if (flags.json) return printJson(result);
      const advice = result.advice.map((tip, place) => `  ${place + 1}. ${printable(tip)}`);
      console.log([formatText(profileReport(result)), "What would help most", ...advice].join("\n"));
    });
}
