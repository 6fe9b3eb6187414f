import type { Turn } from "../bot.ts";

/** Under a budget in iterations, looking at this many positions costs as much as one playout. */
const POSITIONS_PER_ITERATION = 16;
const LOOK_EVERY_MS = 0.2;
const MAX_STRIDE = 256;

/**
 * Tells a search when to stop. Reading the time can cost more than an action does, and an action can
 * take milliseconds, so it counts actions and learns how many may pass between two looks.
 */
export class Meter {
  over = false;
  private iterations: number;
  private readonly timeLeft: (() => number) | null;
  private left = Infinity;
  private stride = 1;
  private untilLook = 1;

  constructor(turn: Pick<Turn, "iterations" | "timeLeft">, maxIterations = Infinity) {
    this.iterations = Math.min(turn.iterations ?? Infinity, maxIterations);
    this.timeLeft = turn.iterations === null ? () => turn.timeLeft() : null;
  }

  /** Counts one action within an iteration. Like the other two, it says whether to stop. */
  action(): boolean {
    if (--this.untilLook <= 0) this.look();
    return this.over;
  }

  /** Counts a position that was looked at outside any playout. */
  position(): boolean {
    return this.spend(1 / POSITIONS_PER_ITERATION);
  }

  iteration(): boolean {
    return this.spend(1);
  }

  private spend(iterations: number): boolean {
    this.iterations -= iterations;
    if (this.iterations <= 0) this.over = true;
    return this.action();
  }

  private look(): void {
    const left = this.timeLeft === null ? Infinity : this.timeLeft();
    if (left <= 0) this.over = true;
    const passed = this.left - left;
    this.stride = passed > LOOK_EVERY_MS ? Math.ceil((this.stride * LOOK_EVERY_MS) / passed) : this.stride * 2;
    this.untilLook = this.stride = Math.max(1, Math.min(this.stride, MAX_STRIDE));
    this.left = left;
  }
}
