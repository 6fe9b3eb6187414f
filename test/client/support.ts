import { spawn } from "node:child_process";
import { once } from "node:events";
import { unwrap } from "knockon";
import { connect, createLobby } from "knockon/client";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { BIN, ROOT } from "../support/cli.ts";

export const until = <T>(check: () => T) => vi.waitUntil(check, { timeout: 40_000, interval: 10 });

/** A client that is closed when the test ends. */
export function open(options: Parameters<typeof connect>[0]) {
  const client = connect({ WebSocket, retryMs: 10, ...options });
  onTestFinished(client.close);
  return client;
}

/** A match whose seats are all taken by people. */
export async function seated(url: string, game: string, seats = 2, more = {}) {
  const lobby = createLobby(url);
  const { id } = unwrap(await lobby.create({ game, seats, ...more }));
  const tokens: string[] = [];
  while (tokens.length < seats) tokens.push(unwrap(await lobby.join(id, `Person ${tokens.length}`)).token);
  return { lobby, id, tokens };
}

/** A command that runs until the test ends. */
export function launch(args: string[], cwd = ROOT, bin = BIN) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  return {
    child,
    exited,
    output: () => output,
    /** Waits for it to print something, and gives that. */
    async says(pattern: RegExp) {
      await until(() => pattern.test(output) || child.exitCode !== null).catch(() => {});
      const found = pattern.exec(output);
      if (!found) throw new Error(`It never printed ${pattern}:\n${output}`);
      return found[0];
    },
  };
}

export async function serve(args: string[], cwd = ROOT, bin = BIN) {
  const server = launch(["serve", ...args, "--port", "0", "--rate-limit", "0"], cwd, bin);
  return { ...server, url: await server.says(/http:\/\/(127\.0\.0\.1|localhost):\d+/) };
}
