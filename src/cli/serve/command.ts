import { type Command, Option } from "commander";
import { LIMITS, MAX_INT32 } from "../../server/limits.ts";
import { addToList, GAME_HELP, PUBLIC_RULES_HELP, wholeNumber } from "../arguments.ts";
import { example } from "../output.ts";
import type { ServeFlags } from "./run-server.ts";

/** A flag that can also be set in the environment: --max-sockets by KNOCKON_MAX_SOCKETS. */
function setting(flag: string, help: string): Option {
  const option = new Option(flag, help);
  return option.env(`KNOCKON_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export function addServe(program: Command): void {
  const command = program
    .command("serve")
    .description("serve games, the lobby and the app")
    .argument(
      "[games...]",
      `${GAME_HELP}; by default all shipped games. Of several versions of one game, new matches get the highest`,
    )
    .option("--watch", "reload a game's file when it is saved; matches are kept in memory unless --db is given")
    .option("--board <file>", "the React board of a game's file (default: the one beside it)")
    .option("--public-rules", PUBLIC_RULES_HELP);
  const settings = [
    setting("--port <n>", "the port; 0 takes any that is free").argParser(wholeNumber(0, 65_535)).default(3000),
    setting("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in").default("127.0.0.1"),
    setting("--db <file-or-url>", "a SQLite file, or a postgres:// URL").default("knockon.db"),
    setting("--bot <file>", "offer a bot of your own, or a trained model; may be repeated").argParser(addToList),
    setting("--workers <n>", "how many bots may think at once").argParser(wholeNumber(1, 1024)),
    setting("--origin <url>", "let a browser app on this origin in, or * for any; may be repeated").argParser(
      addToList,
    ),
    setting("--trust-proxy <addresses>", "believe X-Forwarded-For from these addresses or ranges").argParser(addToList),
    setting("--keep-days <n>", "delete matches in which nothing has happened for so long").argParser(
      wholeNumber(1, 36_500),
    ),
    setting("--metrics-token <text>", "the bearer token that /metrics needs"),
    setting("--log-level <level>", "what goes to standard error, as lines of JSON")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default("warn"),
  ];
  for (const option of settings) command.addOption(option);
  for (const [name, [usual, least, help]] of Object.entries(LIMITS)) {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} <n>`;
    command.addOption(setting(flag, help).argParser(wholeNumber(least, MAX_INT32)).default(usual).helpGroup("Limits:"));
  }
  command
    .addHelpText(
      "after",
      example(
        "knockon serve",
        "knockon serve ./game.ts --watch",
        "knockon serve ./old.ts ./new.ts",
        "knockon serve ./game.ts --host 0.0.0.0 --db postgres://localhost/games",
      ),
    )
    .action(async (names: string[], flags: ServeFlags) => {
      // A reload may cut matches short, so it never meets a database that was not named for it.
      const db = flags.watch && command.getOptionValueSource("db") !== "cli" ? ":memory:" : flags.db;
      await (await import("./run-server.ts")).serve(names, { ...flags, db });
    });
}
