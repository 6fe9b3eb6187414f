// Times a game's own functions, by putting a wrapper around each. A rule's time leaves out that of the rules it calls.
import type { Game, ScriptFlow } from "knockon";

/** One function of a game, and what it has cost. */
export interface Timer {
  /** Such as `action "drop"`, or `game`. */
  readonly owner: string;
  /** The function's field, such as `choices`. */
  readonly part: string;
  calls: number;
  ms: number;
  /** How many calls of other timed functions it has made itself. */
  inner: number;
  /** The summed lengths of the lists that it has returned. */
  items: number;
}

type Work = (...parameters: unknown[]) => unknown;

const PARTS = {
  action: ["choices", "input", "refuse", "allows", "pick", "apply"],
  listener: ["reactors", "find", "when", "each", "effect", "replace"],
  game: ["tidy", "view", "viewEvent", "sample", "evaluate", "key", "team"],
};
const CALIBRATION_CALLS = 200_000;

const newTimer = (owner: string, part: string): Timer => ({ owner, part, calls: 0, ms: 0, inner: 0, items: 0 });

export class Timers {
  readonly all: Timer[] = [];
  /** Gets the time in which no rule runs. */
  readonly engine: Timer = newTimer("engine", "");
  private readonly now: () => number;
  private readonly restorers: (() => void)[] = [];
  private running = this.engine;
  private since = 0;

  constructor(now: () => number) {
    this.now = now;
  }

  /**
   * The game with its functions timed. The engine knows choices and scripts by their identity, so the rules themselves
   * are changed, until `restore`.
   */
  attach(game: Game): Game {
    const timed = { ...game };
    this.wrap(timed, "game", PARTS.game);
    for (const [type, rule] of Object.entries(game.actions)) this.wrap(rule, `action "${type}"`, PARTS.action);
    for (const rule of game.triggers ?? []) this.wrap(rule, `trigger "${rule.id}"`, PARTS.listener);
    for (const rule of game.replacers ?? []) this.wrap(rule, `replacer "${rule.id}"`, PARTS.listener);
    for (const [name, script] of Object.entries(game.scripts ?? {})) {
      const timer = this.add(`script "${name}"`, "run");
      this.replace(script, "run", (run) => this.timedScript(timer, run));
    }
    for (const watcher of game.patterns ?? []) {
      for (const [field, part] of [
        ["notice", "search"],
        ["run", "effect"],
      ]) {
        this.replace(watcher, field, (work) => this.timed(this.add(`patterns "${watcher.id}"`, part), work));
      }
    }
    return timed;
  }

  restore(): void {
    for (const restore of this.restorers.splice(0).reverse()) restore();
  }

  /** Runs some work from a count of zero, and then takes the timers' own cost off the results. */
  async measure(work: () => unknown): Promise<void> {
    const cost = this.costOfACall();
    const timers = [this.engine, ...this.all];
    for (const timer of timers) Object.assign(timer, newTimer(timer.owner, timer.part));
    this.running = this.engine;
    this.since = this.now();
    await work();
    this.switchTo(this.engine);
    for (const timer of timers)
      timer.ms = Math.max(0, timer.ms - timer.calls * cost.inside - timer.inner * cost.outside);
  }

  /** What a wrapper adds to the time of its own function, and to that of the caller. */
  private costOfACall(): { inside: number; outside: number } {
    const [caller, called] = [newTimer("", ""), newTimer("", "")];
    const nothing = this.timed(called, () => {});
    this.running = caller;
    this.since = this.now();
    for (let i = 0; i < CALIBRATION_CALLS; i++) nothing();
    return { inside: called.ms / CALIBRATION_CALLS, outside: caller.ms / CALIBRATION_CALLS };
  }

  private add(owner: string, part: string): Timer {
    const timer = newTimer(owner, part);
    this.all.push(timer);
    return timer;
  }

  private wrap(rule: object, owner: string, parts: readonly string[]): void {
    for (const part of parts) this.replace(rule, part, (work) => this.timed(this.add(owner, part), work));
  }

  private replace(rule: object, field: string, wrapper: (work: Work) => Work): void {
    const work: unknown = Reflect.get(rule, field);
    if (typeof work !== "function") return;
    Reflect.set(rule, field, wrapper(work.bind(rule)));
    this.restorers.push(() => Reflect.set(rule, field, work));
  }

  private switchTo(timer: Timer): void {
    const now = this.now();
    this.running.ms += now - this.since;
    this.since = now;
    this.running = timer;
  }

  private timed(timer: Timer, work: Work): Work {
    return (...parameters) => {
      const caller = this.running;
      caller.inner++;
      timer.calls++;
      this.switchTo(timer);
      try {
        const result = work(...parameters);
        if (Array.isArray(result)) timer.items += result.length;
        return result;
      } finally {
        this.switchTo(caller);
      }
    };
  }

  /** A script's time is that of its generator, and of the functions that it gives to `flow`. */
  private timedScript(timer: Timer, run: Work): Work {
    return (given, argument) => {
      const flow = given as ScriptFlow;
      const timedFlow = {
        ...flow,
        step: (label: string, change: Work) => flow.step(label, this.timed(timer, change)),
        read: (look: Work) => flow.read(this.timed(timer, look)),
      };
      const generator = run(timedFlow, argument) as Generator;
      return Object.assign(generator, { next: this.timed(timer, generator.next.bind(generator) as Work) });
    };
  }
}
