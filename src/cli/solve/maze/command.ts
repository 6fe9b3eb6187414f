import type { Command } from "commander";
import { KnockonError } from "knockon";
import type { MazeLimits, MazePuzzle, MazeSolution } from "knockon/games";
import { readText } from "../../../node/files.ts";
import { plural } from "../../../text/plural.ts";
import { printable } from "../../../text/printable.ts";
import { wholeNumber } from "../../arguments.ts";
import { example, printJson, showProgress, warn } from "../../output.ts";

interface Flags extends MazeLimits {
  json?: boolean;
}

export function addSolveMaze(solve: Command): void {
  solve
    .command("maze")
    .description("find a plan with the fewest turns for each puzzle of a file")
    .argument("<file>", 'a puzzle on each line, as JSON; "-" is standard input')
    .option("--max-depth <n>", "the longest plan to look for", wholeNumber(1, 100), 12)
    .option("--max-positions <n>", "how many positions to look at for each puzzle", wholeNumber(1), 10_000_000)
    .option("--json", "print a line for each puzzle: { id, depth, plan: [{ insert, tile, move }], ms }")
    .addHelpText(
      "after",
      example(
        "knockon solve maze puzzles.jsonl --json",
        `echo '{"rows":["┌─┐","│││","└─┘"],"spare":"└","player":[0,0],"objective":[1,1]}' | knockon solve maze -`,
      ),
    )
    .action(solveFile);
}

async function solveFile(file: string, flags: Flags): Promise<void> {
  const [{ solveMaze }, { puzzlesIn }] = await Promise.all([import("knockon/games"), import("./puzzles.ts")]);
  const name = file === "-" ? "standard input" : file;
  let count = 0;
  let exitCode = 0;
  for (const { line, fields } of puzzlesIn(await readText(file))) {
    count++;
    showProgress(`line ${line}`);
    const began = performance.now();
    const solved = fields.ok ? solveMaze(fields.value as unknown as MazePuzzle, flags) : fields;
    const ms = Math.round((performance.now() - began) * 100) / 100;
    showProgress("");
    const given = fields.ok ? fields.value.id : undefined;
    const id = typeof given === "string" || typeof given === "number" ? given : line;
    if (solved.ok) {
      const { depth, plan } = solved.value;
      if (flags.json) printJson({ id, depth, plan, ms });
      else console.log(describe(id, solved.value));
      continue;
    }
    const flag = LIMIT_FLAGS[solved.error.code];
    warn(`${name}: line ${line}: ${solved.error.message}${flag ? ` Raise ${flag} to look further.` : ""}`);
    if (flag && flags.json) printJson({ id, depth: null, plan: null, ms, error: solved.error });
    exitCode = Math.max(exitCode, flag ? 1 : 2);
  }
  if (count === 0) throw new KnockonError("bad-file", `${name}: it has no puzzle. Put one on each line, as JSON.`);
  process.exitCode = exitCode;
}

const LIMIT_FLAGS: Record<string, string | undefined> = {
  "no-plan": "--max-depth",
  "search-limit": "--max-positions",
};

function describe(id: string | number, { depth, plan }: MazeSolution): string {
  const turns = plan.map(
    ({ insert, tile, move }, turn) =>
      `  ${turn + 1}. insert ${tile} at [${insert.join(", ")}], move to [${move.join(", ")}]`,
  );
  return [`${printable(String(id))}: ${plural(depth, "turn")}`, ...turns].join("\n");
}
