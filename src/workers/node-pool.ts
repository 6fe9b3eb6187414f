// Bot workers in Node: each is a child process.
import { fork } from "node:child_process";
import type { LoadedBot } from "../node/load-bot.ts";
import type { LoadedGame } from "../node/load-game.ts";
import { resolveOwn } from "../node/own-files.ts";
import { printable } from "../text/printable.ts";
import { type BotPool, checkSetting, createBotPool, type PoolOptions } from "./clock.ts";
import type { FromProcess, Link, LinkEvents, Reference } from "./messages.ts";

export type ProcessPool = BotPool<{ readonly game: LoadedGame; readonly bot: LoadedBot }>;

export interface ClockOptions extends PoolOptions {
  /** The most memory that a bot may hold. 512 by default. */
  readonly memoryMb?: number | undefined;
  /** Gets each line that a bot prints. By default it goes to standard error. */
  readonly log?: ((line: string) => void) | undefined;
}

const revisions = new WeakMap<object, number>();
let latest = 0;

/** A file that the host has loaded again gives a new object, and so a new revision. */
function refer(source: string, loaded: object): Reference {
  const revision = revisions.get(loaded) ?? ++latest;
  revisions.set(loaded, revision);
  return { source, revision };
}

export function createProcessPool({
  workers,
  memoryMb = 512,
  loadMs,
  lowPriority = false,
  preferredSize,
  log = (line) => console.error(printable(line)),
}: ClockOptions & { readonly lowPriority?: boolean; readonly preferredSize?: () => number }): ProcessPool {
  checkSetting("memoryMb", memoryMb, 32, 65_536);
  return createBotPool(
    (events) => connectProcess(events, memoryMb, log, lowPriority),
    ({ game, bot }) => ({
      rules: game.game,
      players: { game: refer(game.source, game.game), bot: refer(bot.source, bot.bot) },
    }),
    { workers, loadMs },
    preferredSize,
  );
}

/**
 * Starts a worker thread inside a process of its own. A thread's heap limit alone does not protect
 * the host: when one large array outgrows it, V8 aborts the whole process.
 */
function connectProcess(events: LinkEvents, memoryMb: number, log: (line: string) => void, lowPriority: boolean): Link {
  const child = fork(resolveOwn("#bot-guard"), [String(memoryMb), String(lowPriority)], {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  child.on("message", (message: FromProcess) => {
    if (message.type === "printed") log(message.line);
    else if (message.type === "died") events.died(message.reason, message.detail);
    else events.message(message);
  });
  const exited = new Promise<void>((resolve) => {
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
    // As text, the request is relayed to the thread without being parsed. If it cannot be sent, "close" follows.
    send: (request) => void child.send?.(JSON.stringify(request), () => {}),
    allow: (ms) => void child.send?.(ms, () => {}),
    kill() {
      // Keeps the host alive until the process has exited, for a caller who awaits that.
      child.ref();
      child.channel?.ref();
      child.kill("SIGKILL");
      return exited;
    },
  };
}
