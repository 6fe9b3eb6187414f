// Counts the mistakes that the bot `hard` makes in solved Connect Four positions, with 100 ms for each.
// Usage: node scripts/check-hard.js FOLDER, after a build. pons-moves.js describes the folder.
import { act, situationFor, start, unwrap } from "knockon";
import { hard, runBot } from "knockon/bots";
import { connectFour as game } from "knockon/games";
import { solvedSets } from "./pons-moves.js";

const BUDGET = { timeMs: 100, now: () => performance.now() };
const TARGETS = { moves_L2_R2: 0.03, moves_L1_R2: 0.03, moves_L1_R3: 0.08 };

for (const { name, positions } of solvedSets(process.argv[2])) {
  let mistakes = 0;
  for (const { played, moves } of positions) {
    let { match } = unwrap(start(game, { seed: "" }));
    for (const input of played) match = unwrap(act(game, match, match.active[0], { type: "drop", input })).match;
    const situation = situationFor(game, match, match.active[0]);
    const { action } = await runBot({ game, bot: hard, situation, seed: played.join(""), ...BUDGET });
    if (moves.find(({ column }) => column === action.input).isMistake) mistakes++;
  }
  const share = mistakes / positions.length;
  console.log(`${name}: ${mistakes} mistakes in ${positions.length} positions (${(100 * share).toFixed(1)}%)`);
  if (share > TARGETS[name]) process.exitCode = 1;
}
