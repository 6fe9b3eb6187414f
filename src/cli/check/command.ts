import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { KnockonError } from "knockon";
import type { CheckResult, Finding, Report } from "knockon/lab";
import { quote } from "../../core/internal.ts";
import { fileError, readRecord } from "../../node/files.ts";
import { loadGame } from "../../node/load-game.ts";
import { plural } from "../../text/plural.ts";
import { printable } from "../../text/printable.ts";
import { commaList, GAME_HELP, wholeNumber } from "../arguments.ts";
import {
  addMatchFlags,
  addOutputFlags,
  checkOutputs,
  type MatchFlags,
  type OutputFlags,
  present,
  progressShower,
  writeOutput,
} from "../lab.ts";
import { example } from "../output.ts";

interface Flags extends MatchFlags, OutputFlags {
  matches?: number;
  ignore?: string[];
  reveals?: string[];
  timeout?: number;
  record?: string;
  records?: string;
}

const SHOWN_ACTIONS = 12;

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("play seeded matches and report faults in the rules, each with a short record")
    .argument("<game>", GAME_HELP)
    .option("--matches <n>", "how many matches (default: 30)", wholeNumber(1, 1_000_000))
    .option(
      "--ignore <finding>",
      "a kind, or kind:subject, to leave out; may be repeated",
      (name, before: string[] = []) => [...before, ...(name.includes(":") ? [name] : commaList(name))],
    )
    .option("--reveals <a,b>", "events, rules and view fields that tell secrets on purpose", commaList)
    .option("--timeout <ms>", "how long a rule may run (default: 10000)", wholeNumber(10, 86_400_000))
    .option("--record <file>", "check this one match, such as a finding's")
    .option("--records <folder>", "save each finding's record there");
  addOutputFlags(addMatchFlags(command))
    .addHelpText("after", example("knockon check ./game.ts --records findings"))
    .action(run);
}

async function run(name: string, flags: Flags): Promise<void> {
  checkOutputs(flags);
  const { check, checkReport } = await import("knockon/lab");
  const { game } = await loadGame(name);
  const record = flags.record === undefined ? undefined : await readRecord(flags.record);
  let result: CheckResult;
  try {
    result = check(game, { ...flags, record, timeoutMs: flags.timeout, onProgress: progressShower() });
  } catch (error) {
    const ofRecord = record && error instanceof KnockonError && error.code !== "bad-setting";
    throw ofRecord ? new KnockonError(error.code, `${flags.record}: ${error.message}`) : error;
  }
  const files = flags.records === undefined ? [] : save(flags.records, result.findings);
  const report = checkReport(result);
  await present(flags, result, report, describe(report, result.findings, files));
  if (result.findings.length > 0) process.exitCode = 1;
}

function save(folder: string, findings: readonly Finding[]): string[] {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileError(folder, error);
  }
  return findings.map(({ kind, record }, place) => {
    const path = join(folder, `${place + 1}-${kind}.json`);
    writeOutput(path, `${JSON.stringify(record)}\n`);
    return path;
  });
}

function describe({ title, subtitle }: Report, findings: readonly Finding[], files: readonly string[]): string {
  const lines = findings.flatMap(({ kind, subject, message, record: { seed, seats, options, actions } }, place) => {
    const shown = actions
      .slice(-SHOWN_ACTIONS)
      .map(({ seat, type, input }) => `    seat ${seat}: ${type}${input === null ? "" : ` ${quote(input)}`}`);
    const earlier = actions.length - shown.length;
    const given = quote(options) === "{}" ? "" : `, options ${quote(options)}`;
    return [
      "",
      `${kind}:${subject}`,
      `  ${message}`,
      `  Seed ${JSON.stringify(seed)}, seats ${seats}${given}${actions.length === 0 ? ", from the start." : ", after:"}`,
      ...(earlier > 0 ? [`    (${earlier} earlier)`] : []),
      ...shown,
      ...(files[place] ? [`  Record: ${files[place]}`] : []),
    ];
  });
  const count = `${plural(findings.length, "finding")}.`;
  const closing =
    findings.length === 0
      ? "No findings."
      : files.length > 0
        ? count
        : `${count} Save the records with --records FOLDER.`;
  return `${[title, subtitle, ...lines, "", closing].map(printable).join("\n")}\n`;
}
