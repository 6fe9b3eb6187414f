// The flags, progress line and output that the lab's commands share: arena, analyze, train, check and worker.

import { writeFileSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Progress, Report } from "knockon/lab";
import { checkWritable, fileError } from "../node/files.ts";
import { parseJson } from "../text/json.ts";
import { commaList, gameOptionsFlag, wholeNumber } from "./arguments.ts";
import { printJson, showProgress, warn } from "./output.ts";

type Values = Record<string, unknown[]>;

export interface MatchFlags {
  seats?: number;
  seed?: string;
  options?: unknown;
  vary?: Values;
  eachSeat?: Values;
  maxActions?: number;
}

export interface RunFlags extends MatchFlags {
  time?: number;
  iterations?: number;
  opening?: number;
  workers?: number;
  db?: string;
  batch?: number;
  resume?: string;
  records?: string;
}

export interface OutputFlags {
  json?: boolean;
  csv?: string;
  html?: string;
}

/** A flag's parser, for `name=a,b,c` or `name=[JSON]`. A value that is not JSON is text. */
function optionValues(text: string, before: Values = {}): Values {
  const [, name, list] = /^\s*([^=\s]+)\s*=(.+)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be an option and its values, as in size=5,7,9.");
  if (Object.hasOwn(before, name))
    throw new InvalidArgumentError(`${name} is given twice. List all its values at once.`);
  if (!list.trim().startsWith("[")) {
    const values = commaList(list).map((value) => {
      const parsed = parseJson(value);
      return parsed.ok ? parsed.value.value : value;
    });
    return { ...before, [name]: values };
  }
  const parsed = parseJson(list);
  if (!parsed.ok) throw new InvalidArgumentError(`In its list, at ${parsed.error.message}`);
  return { ...before, [name]: parsed.value.value as unknown[] };
}

/** The flags that fix chance and the game's options. */
export function addSetupFlags(command: Command): Command {
  return command
    .option("--seed <text>", 'the seed, which fixes all chance (default: "knockon")')
    .addOption(gameOptionsFlag())
    .option("--vary <name=a,b>", "try each of these values of an option; may be repeated", optionValues)
    .option(
      "--each-seat <name=a,b>",
      "the same for each seat: a list by seat, or names such as firstDeck/secondDeck",
      optionValues,
    );
}

/** The flags that say which matches are played. */
export function addMatchFlags(command: Command): Command {
  return addSetupFlags(command.option("--seats <n>", "how many seats", wholeNumber(1))).option(
    "--max-actions <n>",
    "stop a match after this many actions (default: 5000)",
    wholeNumber(1, 1_000_000),
  );
}

export function workersFlag(): Option {
  return new Option("--workers <n>", "how many threads play (default: one for each core)").argParser(
    wholeNumber(1, 1024),
  );
}

/** The flags that say how bots play, and where. */
export function addRunFlags(command: Command): Command {
  return addMatchFlags(command)
    .option(
      "--time <ms>",
      "a bot's time for an action; with --iterations, only a hard limit",
      wholeNumber(1, 86_400_000),
    )
    .option("--iterations <n>", "a bot's budget for an action, with which results repeat exactly", wholeNumber(1))
    .option("--opening <n>", "begin each game with this many random actions", wholeNumber(0, 1_000_000))
    .addOption(workersFlag().conflicts("db"))
    .option("--db <url>", "queue the games in PostgreSQL, for knockon worker")
    .option("--batch <n>", "with --db, the games in one job", wholeNumber(1, 10_000))
    .option("--resume <file>", "keep finished games in this file, and go on from it if it exists")
    .option("--records <folder>", "save each game's record there");
}

export function addOutputFlags(command: Command): Command {
  return command
    .option("--json", "print the result as JSON")
    .option("--csv <file>", "also write the tables as CSV")
    .option("--html <file>", "also write a report with plots");
}

/** Shows progress at most ten times a second, with the time that is left once it can be guessed. */
export function progressShower(): (progress: Progress) => void {
  let began = { stage: "", done: 0, at: 0 };
  let shownAt = 0;
  return ({ stage, done, total }) => {
    const now = performance.now();
    if (stage !== began.stage) began = { stage, done, at: now };
    else if (now - shownAt < 100) return;
    shownAt = now;
    const seconds = Math.ceil(((now - began.at) * (total - done)) / (done - began.done) / 1000);
    const left = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    const guess = now - began.at > 2000 && done > began.done ? `, about ${left} left` : "";
    showProgress(total > 1 ? `${stage}: ${done} of ${total}${guess}` : stage);
  };
}

export function warnMidway(message: string): void {
  showProgress("");
  warn(message);
}

/** The flags as the lab takes them. */
export function runSettings<Flags extends RunFlags>(flags: Flags) {
  return { ...flags, timeMs: flags.time, onProgress: progressShower(), onWarning: warnMidway };
}

/** Refuses a file that cannot be written before the games are played, not after. */
export function checkOutputs({ csv, html }: OutputFlags): void {
  for (const path of [csv, html]) if (path !== undefined) checkWritable(path);
}

export function writeOutput(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Prints a result, as JSON or as text, and writes the files that were asked for. */
export async function present(flags: OutputFlags, result: unknown, report: Report, text?: string): Promise<void> {
  const { formatCsv, formatHtml, formatText } = await import("knockon/lab");
  showProgress("");
  if (flags.json) printJson(result);
  else process.stdout.write(text ?? formatText(report));
  if (flags.csv !== undefined) writeOutput(flags.csv, formatCsv(report));
  if (flags.html !== undefined) writeOutput(flags.html, formatHtml(report));
}
