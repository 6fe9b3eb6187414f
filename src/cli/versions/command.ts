import { type Command, Option } from "commander";
import type { VersionUse } from "../../server/operations.ts";
import { printable } from "../../text/printable.ts";
import { example, printJson } from "../output.ts";

const databaseFlag = (): Option =>
  new Option("--db <file-or-url>", "the server's SQLite file, or postgres:// URL")
    .env("KNOCKON_DB")
    .default("knockon.db");

function describe({ game, version, waiting, playing, over, setAside }: VersionUse): string {
  const live =
    waiting + playing === 0 ? "no live matches" : `${waiting + playing} live (${playing} playing, ${waiting} waiting)`;
  const lines = [
    `${game} version ${version}: ${live}, ${over} finished`,
    ...setAside.map((id) => `  set aside: ${id}`),
  ];
  return lines.map(printable).join("\n");
}

export function addVersions(program: Command): void {
  program
    .command("versions")
    .description("say which versions of each game still have live matches")
    .addOption(databaseFlag())
    .option("--json", "print { versions }")
    .addHelpText("after", example("knockon versions --db /var/lib/knockon/games.db"))
    .action(async ({ db, json }: { db: string; json?: boolean }) => {
      const versions = await (await import("../../server/operations.ts")).readVersions(db);
      if (json) printJson({ versions });
      else console.log(versions.map(describe).join("\n") || "The database has no matches.");
    });
}

export function addResume(program: Command): void {
  program
    .command("resume")
    .description("let a match that the server has set aside be played again")
    .argument("<match>", "its id")
    .addOption(databaseFlag())
    .addHelpText("after", example("knockon resume 6b2ec1ddced67ee60fa3b159d403e3d2"))
    .action(async (id: string, { db }: { db: string }) => {
      await (await import("../../server/operations.ts")).resumeMatch(db, id);
      console.log(`Match ${id} can be played again.`);
    });
}
