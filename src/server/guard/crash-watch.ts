// A rule that uses up the memory ends the process with no chance to say which match it was, and every other node would
// then take that match over and die of it too. So this thread publishes, in shared memory, whose rules are running.
// Another thread (crash-thread.ts) marks that match in the database when a call looks dangerous, and takes the mark
// back when the call ends. A mark that stays sets the match aside. An ordinary call costs no write.

import { once } from "node:events";
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { resolveOwn } from "../../node/own-files.ts";
import type { NodeContext } from "../context.ts";
import { CALL, type CrashThreadData, EXIT, EXIT_STATES, ID_BYTES, type Trial, viewsOf } from "./crash-memory.ts";

/** How long an exit from inside a rule waits for the mark to be written. */
const EXIT_WAIT_MS = 2000;

/** The watch whose match is running its rules. Only one can be, however many servers the process has. */
let entered: Int32Array | null = null;

function awaitMark(): void {
  if (!entered) return;
  Atomics.store(entered, EXIT, EXIT_STATES.exiting);
  Atomics.wait(entered, EXIT, EXIT_STATES.exiting, EXIT_WAIT_MS);
}

export class CrashWatch {
  private readonly memory = new SharedArrayBuffer(8 + ID_BYTES);
  private readonly views = viewsOf(this.memory);
  private thread: Worker | null = null;
  private calls = 0;
  private id: string | null = null;

  /** A database in memory dies with its node, and needs no watch. A node whose thread fails serves without one. */
  async start({ log, limits, db }: Pick<NodeContext, "log" | "limits" | "db">, name: string): Promise<void> {
    if (name === ":memory:" || limits.maxRuleMs === 0) return;
    const failed = (err: unknown): void => log.warn({ err }, "a match that crashes this node will not be set aside");
    const workerData: CrashThreadData = { memory: this.memory, url: db.url, file: resolve(name), ms: limits.maxRuleMs };
    try {
      const thread = new Worker(resolveOwn("#crash-thread"), { workerData, execArgv: [] });
      await once(thread, "message");
      this.thread = thread;
      thread.on("error", failed).on("exit", () => {
        this.thread = null;
      });
      thread.unref();
      if (!process.listeners("exit").includes(awaitMark)) process.on("exit", awaitMark);
    } catch (error) {
      failed(error);
    }
  }

  /** Call it right before the setup runs. */
  announce(trial: Trial): void {
    this.thread?.postMessage(trial);
  }

  enter(id: string): void {
    if (!this.thread || id === this.id) return;
    const { numbers, idBytes } = this.views;
    this.id = id;
    Atomics.store(numbers, CALL, 0);
    idBytes.write(id, "latin1");
    this.calls = (this.calls % 2 ** 30) + 1;
    Atomics.store(numbers, CALL, this.calls);
    entered = numbers;
  }

  leave(): void {
    Atomics.store(this.views.numbers, CALL, 0);
    this.id = null;
    entered = null;
  }

  /** Lets the thread take back its last mark first. */
  async close(): Promise<void> {
    const { thread } = this;
    if (!thread) return;
    thread.ref();
    Atomics.store(this.views.numbers, EXIT, EXIT_STATES.closing);
    Atomics.notify(this.views.numbers, EXIT);
    await new Promise((exited) => thread.once("exit", exited));
  }
}
