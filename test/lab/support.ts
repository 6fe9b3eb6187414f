import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { BIN } from "../support/cli.ts";

export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** A result without its timings, which are all that may differ between runs. */
export const untimed = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (key.endsWith("Ms") ? undefined : value)));

export const PATIENT = { timeout: 50_000, interval: 20 };

/** The command, running until the test kills it or ends. */
export function background(args: string[]) {
  const child = spawn(process.execPath, [BIN, ...args], { stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (data) => Object.assign(output, { [name]: output[name] + data }));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const kill = (signal: NodeJS.Signals = "SIGKILL") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await kill()));
  return { output, ended, kill };
}

/** A bot's file, with this as the body of `think`. */
export const botFile = (id: string, think: string) => `export default { id: "${id}", think(turn) { ${think} } };`;
