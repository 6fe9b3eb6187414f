import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { installPackages, npm } from "./set-up.js";

// Each file at the top of bench/ is a benchmark, and gets a process of its own.
const known = readdirSync("bench").flatMap((file) => file.match(/^(.+)\.ts$/)?.[1] ?? []);
const text = { type: "string" };
const { positionals, tokens } = parseArgs({
  options: { against: text, game: { ...text, multiple: true }, only: text },
  allowPositionals: true,
  tokens: true,
});
// These need the repository's history, so they run only when asked for. The flags are theirs, and by themselves ask for `compare`.
const AGAINST_HISTORY = ["compare", "strength"];
const needsHistory = (name) => AGAINST_HISTORY.includes(name);
const flags = tokens.flatMap(({ kind, name, value }) => (kind === "option" ? `--${name}=${value}` : []));
const asked = [
  ...new Set([...positionals, ...(flags.length > 0 && !positionals.some(needsHistory) ? ["compare"] : [])]),
];
const chosen = asked.length > 0 ? asked : known.filter((name) => !needsHistory(name));
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

installPackages();
if (!chosen.every(needsHistory) && !existsSync("bench/peer/node_modules"))
  npm("ci", "--prefix", "bench/peer", "--ignore-scripts");
npm("run", "--silent", "build:lib");
npm("exec", "--", "tsc", "-p", "bench");

console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  const env = { ...process.env, NODE_ENV: "production" };
  const { status } = spawnSync(
    process.execPath,
    ["--expose-gc", `bench/dist/${name}.js`, ...(needsHistory(name) ? flags : [])],
    { stdio: "inherit", env },
  );
  if (status !== 0) process.exitCode = 1;
}
