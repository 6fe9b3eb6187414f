// The main thread of a worker's process. It runs no bot, so it stays free to relay messages, to watch
// the memory, and to end the process when the host is gone.
import { Worker } from "node:worker_threads";
import type { FromProcess } from "./messages.ts";

/** What Node and the engine take before any bot runs. */
const BASE_MB = 160;
const WATCH_THINKING_MS = 20;
const WATCH_IDLE_MS = 1000;

const memoryMb = Number(process.argv[2]);
const tooMuch = `The bot needed more than ${memoryMb} MB.`;

/** The milliseconds that the bot is allowed. Shared memory reaches a thread that is too busy to read messages. */
const allowed = new Int32Array(new SharedArrayBuffer(4));

const thread = new Worker(new URL("./node-worker.js", import.meta.url), {
  workerData: { allowed, lowPriority: process.argv[3] === "true" },
  resourceLimits: { maxOldGenerationSizeMb: memoryMb },
});

function end(): void {
  process.kill(process.pid, "SIGKILL");
}

function die(reason: "memory" | "exit" | "error", detail: string): void {
  process.send?.({ type: "died", reason, detail } satisfies FromProcess, end);
}

let watch: NodeJS.Timeout | undefined;

/** Polls the process's memory, because the heap's limit does not count buffers. */
function watchMemory(everyMs: number): void {
  clearInterval(watch);
  watch = setInterval(() => {
    if (process.memoryUsage.rss() > (memoryMb + BASE_MB) * 2 ** 20) die("memory", tooMuch);
  }, everyMs);
}

process.on("message", (request) => {
  if (typeof request === "number") return void Atomics.store(allowed, 0, request);
  watchMemory(WATCH_THINKING_MS);
  thread.postMessage(request);
});
thread.on("message", (message: FromProcess) => {
  if (message.type === "answered" || message.type === "loaded") watchMemory(WATCH_IDLE_MS);
  process.send?.(message, () => {});
});
// An error can overtake the thread's last messages, which are all delivered by the time of its exit.
let uncaught: { error: NodeJS.ErrnoException | undefined } | undefined;
thread.on("error", (error) => {
  uncaught = { error };
});
thread.on("exit", (code) => {
  if (!uncaught) die("exit", `The bot exited with code ${code}.`);
  else if (uncaught.error?.code === "ERR_WORKER_OUT_OF_MEMORY") die("memory", tooMuch);
  else die("error", `The bot left an error uncaught: ${uncaught.error?.message ?? uncaught.error}`);
});

process.on("disconnect", end);
if (!process.connected) end();
// A terminal sends these to the whole process group. Ignoring them lets the host decide when its workers end.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
