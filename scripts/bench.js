import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { installPackages, npm } from "./set-up.js";

// Each file at the top of bench/ is a benchmark, and gets a process of its own.
const known = readdirSync("bench").flatMap((file) => file.match(/^(.+)\.ts$/)?.[1] ?? []);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

installPackages();
if (!existsSync("bench/peer/node_modules")) npm("ci", "--prefix", "bench/peer", "--ignore-scripts");
npm("run", "--silent", "build:lib");
npm("exec", "--", "tsc", "-p", "bench");

console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n${name}`);
  const env = { ...process.env, NODE_ENV: "production" };
  const { status } = spawnSync(process.execPath, ["--expose-gc", `bench/dist/${name}.js`], { stdio: "inherit", env });
  if (status !== 0) process.exitCode = 1;
}
