import { fork } from "node:child_process";
import { createRequire } from "node:module";
import type { FromGuard, Link, LinkEvents } from "./messages.ts";

/**
 * Starts a worker thread inside a process of its own. A thread's heap limit alone does not protect
 * the host: when one large array outgrows it, V8 aborts the whole process.
 */
export function connectProcess(events: LinkEvents, memoryMb: number, log: (line: string) => void): Link {
  const child = fork(createRequire(import.meta.url).resolve("#bot-guard"), [String(memoryMb)], {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  child.on("message", (message: FromGuard) => {
    if (message.type === "printed") log(message.line);
    else if (message.type === "died") events.died(message.reason, message.detail);
    else events.message(message);
  });
  const gone = new Promise<void>((resolve) => {
    child.on("error", (error) => {
      events.died("exit", `The worker failed: ${error.message}`);
      if (child.pid === undefined) resolve();
    });
    // Unlike "exit", this comes after the last message.
    child.on("close", (code, signal) => {
      // V8 aborts or traps when it cannot allocate. Windows reports an abort as 134.
      if (signal === "SIGABRT" || signal === "SIGTRAP" || code === 134) {
        events.died("memory", `The bot needed more than ${memoryMb} MB.`);
      } else events.died("exit", `The worker ended with ${signal ?? `code ${code}`}.`);
      resolve();
    });
  });
  child.unref();
  child.channel?.unref();
  return {
    // As text, the request crosses the guard without being taken apart. If it cannot be sent, "close" follows.
    send: (request) => void child.send?.(JSON.stringify(request), () => {}),
    kill() {
      // Someone may be waiting for it to be gone.
      child.ref();
      child.channel?.ref();
      child.kill("SIGKILL");
      return gone;
    },
  };
}
