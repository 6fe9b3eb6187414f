// The present code against an earlier commit. The two take turns within one process for each row.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import type { Side } from "./support/compare-row.ts";
import { bindGame, buildCommit, commitNamed, makeFolder } from "./support/earlier.ts";
import { ratio } from "./support/race.ts";
import { report } from "./support/report.ts";
import type { Work } from "./support/workloads.ts";

/** The gains are targets against this commit, which is release 1.0. Against any other, a row must only hold its ground. */
const RELEASE = "b055ecf";
const HOLDS = 0.9;
const HEARTS = "examples/hearts/game.ts";

interface Row extends Work {
  readonly name: string;
  readonly gain?: number;
}

const { values: flags } = parseArgs({
  options: {
    against: { type: "string", default: RELEASE },
    game: { type: "string", multiple: true, default: [] },
    only: { type: "string", default: "" },
  },
});
const commit = commitNamed(flags.against);
const missing = flags.game.find((file) => !existsSync(file));
if (commit === null || missing !== undefined) {
  console.error(commit === null ? `There is no commit "${flags.against}".` : `There is no file "${missing}".`);
  process.exit(2);
}

function measure(first: Side, second: Side): Record<"first" | "second", number[]> {
  const script = fileURLToPath(new URL("support/compare-row.js", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [script, JSON.stringify([first, second])], { encoding: "utf8" }));
}

const present = resolve(".");
const earlier = makeFolder();
try {
  buildCommit(commit, earlier);
  const hearts = join(earlier, HEARTS);
  const rows: Row[] = [
    { name: "playouts of that commit's Hearts", kind: "playouts", game: hearts, gain: 1.6 },
    ...flags.game.map(
      (file): Row => ({ name: `playouts of ${basename(file)}`, kind: "playouts", game: resolve(file), gain: 1.3 }),
    ),
    { name: "playouts of Lanes", kind: "playouts", game: "lanes", gain: 2 },
    { name: "playouts of Blocks", kind: "playouts", game: "blocks", gain: 3 },
    { name: "playouts of Blocks on 50×50", kind: "playouts", game: "blocks", options: { size: 50 } },
    { name: "playouts of the maze", kind: "playouts", game: "maze" },
    { name: "simulate on Connect Four", kind: "listing", game: "connectFour" },
    { name: "act on Connect Four", kind: "act", game: "connectFour" },
    { name: "mcts on Connect Four", kind: "mcts", game: "connectFour", iterations: 10_000, gain: 1.5 },
    { name: "mcts on Lanes", kind: "mcts", game: "lanes", iterations: 1000, gain: 2 },
    { name: "mcts on that commit's Hearts", kind: "mcts", game: hearts, iterations: 1000, gain: 2 },
    { name: "mcts on the maze", kind: "mcts", game: "maze", iterations: 200 },
    { name: "mcts on Blocks", kind: "mcts", game: "blocks", iterations: 200 },
  ];
  const sideOf = async (root: string, row: Row, file: string): Promise<Side> => {
    if (row.game === basename(row.game)) return { root, work: row };
    const bound = join(earlier, file);
    await bindGame(row.game, root, bound);
    return { root, work: { ...row, game: pathToFileURL(bound).href } };
  };
  for (const row of rows.filter(({ name }) => name.includes(flags.only))) {
    const rates = measure(await sideOf(present, row, "present.mjs"), await sideOf(earlier, row, "earlier.mjs"));
    const atLeast = commit.startsWith(RELEASE) ? (row.gain ?? HOLDS) : HOLDS;
    report(`${row.name} ÷ ${flags.against}`, ratio(rates.first, rates.second), { atLeast });
  }
} finally {
  rmSync(earlier, { recursive: true, force: true });
}
