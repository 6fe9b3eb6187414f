// The thread in which bots think, inside a worker's process. node-guard.ts starts it and relays its messages.
import { readdirSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { loadBot } from "../node/load-bot.ts";
import { loadGame } from "../node/load-game.ts";
import { describeError } from "../node/place.ts";
import type { FromProcess } from "./messages.ts";
import { serve } from "./serve.ts";

const MAX_LINES = 200;
const MAX_LINE_LENGTH = 2000;

const { allowed, lowPriority } = workerData as { allowed: Int32Array; lowPriority: boolean };

/** Against a busy server, a bot at this priority gets a quarter of a core. */
const LOW_PRIORITY = Math.min(getPriority() + 5, 19);

/**
 * On Linux each thread has a priority of its own, and those that compile and collect for the bot can take as much time
 * as it does. The main thread only relays messages, which should not wait.
 */
function lowerPriority(): void {
  const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [0];
  for (const thread of threads) if (thread !== process.pid) setPriority(thread, LOW_PRIORITY);
}

let printed = 0;

function send(message: FromProcess): void {
  // Not before the first turn starts: a person is waiting while the worker loads.
  if (message.type === "started" && lowPriority && getPriority() < LOW_PRIORITY) lowerPriority();
  parentPort?.postMessage(message);
}

/** Replaces a thread's streams, which flush only when its event loop runs: a bot that hangs would lose its output. */
function print(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  if (printed <= MAX_LINES) {
    const lines = Buffer.from(chunk).toString().replace(/\n$/, "");
    for (const line of lines.split("\n", MAX_LINES + 1 - printed)) {
      const text = printed++ < MAX_LINES ? line.slice(0, MAX_LINE_LENGTH) : "(further lines of this turn are left out)";
      send({ type: "printed", line: text });
    }
  }
  const done = rest.at(-1);
  if (typeof done === "function") done();
  return true;
}

process.stdout.write = print;
process.stderr.write = print;

const answer = serve({
  send,
  game: async (source) => (await loadGame(source)).game,
  bot: async (source) => (await loadBot(source)).bot,
  describe: describeError,
  allowedMs: () => Atomics.load(allowed, 0),
});

parentPort?.on("message", (request: string) => {
  printed = 0;
  void answer(JSON.parse(request));
});
