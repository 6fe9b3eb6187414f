import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../arguments.ts";
import { example } from "../output.ts";
import type { CellFlag, RunFlags } from "./run.ts";

const FILE_HELP = 'a rule file, "-" for standard input, or "blocks" for the rules of Blocks';

/** A repeatable flag's parser, for `X,Y` or `X,Y=NAME`. */
function cells(named: string | null): (text: string, earlier?: CellFlag[]) => CellFlag[] {
  return (text, earlier = []) => {
    const [, x, y, name] = text.match(/^\s*(\d{1,6})\s*,\s*(\d{1,6})\s*(?:=\s*(.*\S)\s*)?$/) ?? [];
    if (x === undefined || (name === undefined) !== (named === null)) {
      throw new InvalidArgumentError(`It must be X,Y${named ? `=${named}` : ""}, counted from 0,0 at the top left.`);
    }
    return [...earlier, { x: Number(x), y: Number(y), name: name ?? "" }];
  };
}

export function addPatterns(program: Command): void {
  const patterns = program
    .command("patterns")
    .description("check a file of grid rules, or watch a chain run")
    .addHelpText("after", example("knockon patterns check rules.json"));

  patterns
    .command("check")
    .description("report a rule file's mistakes and dead or endless rules, and run its examples")
    .argument("<file>", FILE_HELP)
    .option("--allow-warnings", "exit with 0 if there are only warnings")
    .option("--json", "print { ok, problems }")
    .addHelpText("after", example("knockon patterns check rules.json"))
    .action(async (file: string, flags: { allowWarnings?: boolean; json?: boolean }) => {
      const { checkFile } = await import("./check.ts");
      await checkFile(file, flags);
    });

  patterns
    .command("run")
    .description("draw a chain on a grid, wave by wave")
    .argument("<file>", FILE_HELP)
    .argument("[grid]", 'a file of rows of letters or of { width, height, cells }, or rows between slashes: ".W./W.W"')
    .option("--example <name>", "take the grid and the changed cells from one of the file's examples")
    .option("--place <x,y=tile>", 'put a tile, or "." for none, on a cell; may be repeated', cells("TILE"))
    .option("--changed <x,y>", "count a cell as changed; may be repeated (default: every cell)", cells(null))
    .option("--why <x,y=rule>", "say why a rule does or does not fire at a cell; may be repeated", cells("RULE"))
    .option("--max-depth <n>", "the most waves", wholeNumber(0, 10_000), 20)
    .option(
      "--seed <text>",
      "refill the grid after each fall, with tiles drawn from this seed (default: leave the gaps)",
    )
    .option("--json", "print { waves, fired, stopped, grid, why }")
    .addHelpText(
      "after",
      example(
        "knockon patterns run blocks .W./W.W/.W. --place 1,1=Study",
        'knockon patterns run blocks --example "three in a chain"',
      ),
    )
    .action(async (file: string, grid: string | undefined, flags: RunFlags) => {
      const { runFile } = await import("./run.ts");
      await runFile(file, grid, flags);
    });
}
