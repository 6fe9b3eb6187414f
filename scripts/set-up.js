// Plain JavaScript with no imports from packages: it runs on a fresh clone, before any is installed.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

/** Runs a program, and ends this one if it fails. */
export function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit" });
  if (error) console.error(`${program} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function npm(...args) {
  const script = process.env.npm_execpath;
  if (script) run(process.execPath, script, ...args);
  else run("npm", ...args);
}

/** Installs the locked packages, unless that has been done since the lock last changed. */
export function installPackages() {
  const marker = "node_modules/.package-lock.json";
  if (existsSync(marker) && statSync(marker).mtimeMs >= statSync("package-lock.json").mtimeMs) return;
  npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
