import { type Action, type Match, type Seat, unwrap, viewFor } from "knockon";
import { otherwiseFor, questionFor, soleAnswer } from "../../core/internal.ts";
import { choose } from "./choose.ts";
import { printView } from "./print-view.ts";
import type { PlaySetup } from "./setup.ts";
import { Terminal } from "./terminal.ts";

/** The seats that are played at the terminal. */
export class People {
  readonly terminal: Terminal;
  private readonly setup: PlaySetup;
  /** The seats that pass every chance to act out of turn, until they are active again. */
  private readonly waiting = new Set<Seat>();
  /** For each seat, its open question and when that must be answered. The time runs from when it is first shown. */
  private readonly deadlines = new Map<Seat, { serial: number; at: number }>();

  constructor(setup: PlaySetup) {
    this.setup = setup;
    this.terminal = new Terminal(setup.say);
  }

  /** Null if the person passes, which only a seat out of turn may. */
  async choose(match: Match, seat: Seat): Promise<Action | "quit" | null> {
    const { terminal, waiting } = this;
    const { game, source } = this.setup.loaded;
    if (match.active.includes(seat)) waiting.delete(seat);
    if (waiting.has(seat)) return null;
    // A file of answers has a line for every question with `choices`, even if it has only one answer.
    const sole = soleAnswer(game, match, seat);
    if (sole && (process.stdin.isTTY || game.actions[sole.type]?.input)) return sole;

    this.setup.say(`\n${printView(source, viewFor(game, match, seat))}\n`);
    const { type, about = null } = questionFor(game, match, seat)?.choice ?? {};
    if (about !== null) terminal.say(`The question "${type}" is about ${JSON.stringify(about)}.`);
    const deadline = this.deadlineOf(match, seat);
    if (deadline !== undefined)
      terminal.say(`You have ${Math.ceil((deadline - performance.now()) / 1000)} s to answer.`);
    const chosen = await choose({ game, match, seat, terminal, deadline });
    if (chosen === "wait") waiting.add(seat);
    if (chosen !== "late") return chosen === "wait" || chosen === "pass" ? null : chosen;
    terminal.say("", "Time is up.");
    return unwrap(otherwiseFor(game, match, seat));
  }

  private deadlineOf(match: Match, seat: Seat): number | undefined {
    const { serial, withinMs } = questionFor(this.setup.loaded.game, match, seat) ?? {};
    if (serial === undefined || withinMs === undefined) return undefined;
    if (this.deadlines.get(seat)?.serial !== serial)
      this.deadlines.set(seat, { serial, at: performance.now() + withinMs });
    return this.deadlines.get(seat)?.at;
  }
}
