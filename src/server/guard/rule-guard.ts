// Every call into a game's rules goes through here, so that a rule which throws or never returns costs only its own
// match. Rules are pure, so one that is stopped has changed nothing.

import type { Failure, Result } from "knockon";
import { Overrun, withTimeLimit, withTimeLimitLater } from "../../node/time-limit.ts";
import type { NodeContext } from "../context.ts";
import { type Code, Refusal, refuse, STATUS } from "../errors.ts";
import type { PluginOptions } from "../options.ts";
import type { CrashWatch } from "./crash-watch.ts";
import type { Stoppers } from "./stopper.ts";

/** Calls that share one timer begin within this time, which is added to the limit so that the last gets all of it. */
export const SLICE_MS = 5;

/** How long a request that overran is refused without being run again. */
const REFUSE_MS = 10_000;

/** A match is set aside when its rules have been stopped this often within `REMEMBER_MS`. */
const MAX_OVERRUNS = 3;
const REMEMBER_MS = 3_600_000;

const FAILED = "A rule of the game failed, and the match is as it was. The cause is in the server's log.";

/** Whether the engine refused a request, and no rule failed. Such a message holds nothing secret from the sender. */
export const isBadRequest = ({ code, cause }: Failure): boolean =>
  STATUS[code as Code] === 422 && code !== "rule-error" && cause === undefined;

/**
 * Describes a request, to recognise it when it is repeated. A request is refused if the description of one that has
 * just overrun begins with its own. It is a function because it is rarely needed.
 */
type Describe = () => string;

interface Call {
  readonly id: string;
  readonly work: () => unknown;
  readonly describe: Describe | undefined;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
  hasBegun: boolean;
  isRetry: boolean;
}

interface Deps extends Pick<NodeContext, "log" | "metrics" | "limits">, Pick<PluginOptions, "onRuleError"> {
  readonly crashWatch: CrashWatch;
  readonly stoppers: Stoppers;
  /** Called when a match has overrun too often. */
  readonly setAside: (id: string) => void;
}

/** Turns the failures of rules into refusals that are safe to send. Each `id` is a match's. */
export class RuleGuard {
  private readonly deps: Deps;
  private readonly queued: Call[] = [];
  private overruns: { id: string; request: string | undefined; at: number }[] = [];
  private isScheduled = false;
  private timing = false;
  private began = 0;
  private cpu = { at: performance.now(), usage: process.cpuUsage() };

  constructor(deps: Deps) {
    this.deps = deps;
  }

  /** The value of one of the engine's results. */
  unwrap<T>(id: string, result: Result<T>): T {
    if (result.ok) return result.value;
    const { error } = result;
    return isBadRequest(error) ? refuse(error.code as Code, error.message) : this.fail(id, error);
  }

  /** Runs synchronous work that calls the game's rules, under the time limit. Calls may be nested. */
  run<T>(id: string, work: () => T, describe?: Describe): T {
    this.deps.stoppers.reportStop();
    if (this.timing) return this.call(id, work);
    this.refuseRepeat(describe);
    try {
      return this.timed(() => this.call(id, work));
    } catch (error) {
      if (error instanceof Overrun) this.overran(id, describe, error);
      throw error;
    }
  }

  /** As `run`, for actions: all that are queued in one turn of the event loop share the cost of one timer. */
  runSoon<T>(id: string, work: () => T, describe?: Describe): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.deps.limits.maxRuleMs === 0) return resolve(this.call(id, work));
      this.deps.stoppers.reportStop();
      this.refuseRepeat(describe);
      this.queued.push({
        id,
        work,
        describe,
        resolve: resolve as Call["resolve"],
        reject,
        hasBegun: false,
        isRetry: false,
      });
      if (!this.isScheduled) this.schedule();
    });
  }

  /** Forgets what has overrun, for one match or, when rules are replaced, for all. */
  forget(id?: string): void {
    this.overruns = this.overruns.filter((overrun) => id !== undefined && overrun.id !== id);
  }

  private schedule(): void {
    const { limits, stoppers } = this.deps;
    this.isScheduled = true;
    withTimeLimitLater(limits.maxRuleMs, this.runSlice, this.endSlice, SLICE_MS, stoppers.later);
  }

  private readonly runSlice = (): void => {
    const sliceEnd = this.beginTiming() + SLICE_MS;
    for (let call = this.queued.at(0); call; call = performance.now() < sliceEnd ? this.queued.at(0) : undefined) {
      call.hasBegun = true;
      this.settle(call);
      this.queued.shift();
    }
  };

  private readonly endSlice = (overrun: Overrun | null): void => {
    this.endTiming();
    // The timer may also fire just after a call has finished.
    const [stopped] = this.queued;
    if (overrun && stopped?.hasBegun) {
      if (!stopped.isRetry && this.wasSuspended()) stopped.isRetry = true;
      else {
        this.queued.shift();
        this.settle({ ...stopped, work: () => this.overran(stopped.id, stopped.describe, overrun) });
      }
    }
    this.isScheduled = false;
    if (this.queued.length > 0) this.schedule();
  };

  private settle({ id, work, resolve, reject }: Call): void {
    try {
      resolve(this.call(id, work));
    } catch (error) {
      reject(error);
    }
  }

  private timed<T>(work: () => T, mayRetry = true): T {
    const { limits, stoppers } = this.deps;
    this.beginTiming();
    try {
      return withTimeLimit(limits.maxRuleMs, work, SLICE_MS, stoppers.now);
    } catch (error) {
      if (!(error instanceof Overrun && mayRetry && this.wasSuspended())) throw error;
      return this.timed(work, false);
    } finally {
      this.endTiming();
    }
  }

  /** Returns the time. */
  private beginTiming(): number {
    const now = performance.now();
    // Reading the CPU time costs as much as an action, so a recent reading stands in, and its age is allowed for.
    if (now > this.cpu.at + this.deps.limits.maxRuleMs / 20) this.cpu = { at: now, usage: process.cpuUsage() };
    this.began = now;
    this.timing = true;
    return now;
  }

  private endTiming(): void {
    this.timing = false;
    this.deps.crashWatch.leave();
  }

  /** The limit is in wall time. A process that was suspended, and hardly ran, has not shown that its rule loops. */
  private wasSuspended(): boolean {
    const { user, system } = process.cpuUsage(this.cpu.usage);
    return (user + system) / 1000 - (this.began - this.cpu.at) <= this.deps.limits.maxRuleMs / 20;
  }

  private call<T>(id: string, work: () => T): T {
    if (this.timing) this.deps.crashWatch.enter(id);
    try {
      return work();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const { code = "rule-error", message, cause = error } = error as Partial<Failure>;
      return this.fail(id, Object.defineProperty({ code, message: String(message) }, "cause", { value: cause }));
    }
  }

  private refuseRepeat(describe: Describe | undefined): void {
    if (!describe || this.overruns.length === 0) return;
    const since = performance.now() - REFUSE_MS;
    const repeated = this.overruns.some(({ request, at }) => at > since && request?.startsWith(describe()));
    if (repeated) refuse("rule-error", FAILED);
  }

  private overran(id: string, describe: Describe | undefined, { code, message, rule }: Overrun): never {
    const now = performance.now();
    this.overruns = this.overruns.filter(({ at }) => at > now - REMEMBER_MS);
    this.overruns.push({ id, request: describe?.(), at: now });
    if (this.overruns.filter((overrun) => overrun.id === id).length >= MAX_OVERRUNS) this.deps.setAside(id);
    return this.fail(id, { code, message }, rule);
  }

  // The client gets a fixed message: what a rule threw, and even the rule's name, may give a secret away.
  private fail(id: string, error: Failure, rule?: string): never {
    const { log, metrics, onRuleError } = this.deps;
    log.error({ match: id, code: error.code, rule, reason: error.message }, "a rule failed");
    metrics.ruleErrors.inc();
    onRuleError?.(error, id);
    refuse("rule-error", FAILED);
  }
}
