import type { Command } from "commander";
import type { ReviewedAction } from "../../bots/review/index.ts";
import { unwrapFrom } from "../../node/files.ts";
import { wholeNumber } from "../arguments.ts";
import { progressShower } from "../lab.ts";
import { example, printJson, showProgress } from "../output.ts";
import { GAME_FILE_HELP, openRecord, RECORD_HELP } from "../replay/open-record.ts";

interface Flags {
  game?: string;
  iterations?: number;
  time?: number;
  json?: boolean;
}

export function addReview(program: Command): void {
  program
    .command("review")
    .description("judge each action of a record, and show where the match was won and lost")
    .argument("<record>", RECORD_HELP)
    .option("--game <file>", GAME_FILE_HELP)
    .option("--iterations <n>", "the budget of each search (default: 1000)", wholeNumber(1))
    .option("--time <ms>", "a budget in time instead, with which results do not repeat", wholeNumber(1, 86_400_000))
    .option("--json", "print { actions: [{ seat, action, best, loss }] }")
    .addHelpText("after", example("knockon review match.json", "knockon review match.json --game ./game.ts --json"))
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const [{ reviewerOf }, { formatReview }] = await Promise.all([
    import("../../bots/review/index.ts"),
    import("./text.ts"),
  ]);
  const { record, game } = await openRecord(path, flags.game);
  const budget = { iterations: flags.iterations, timeMs: flags.time, now: () => performance.now() };
  const { judge, matches } = unwrapFrom(path, reviewerOf(game, record, budget));
  const progress = progressShower();
  const actions: ReviewedAction[] = [];
  for (const index of record.actions.keys()) {
    progress({ stage: "actions", done: index, total: record.actions.length });
    actions.push(await judge(index));
  }
  showProgress("");
  if (flags.json) printJson({ actions });
  else console.log(formatReview(game, actions, matches[actions.length]));
}
