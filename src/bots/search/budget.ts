import type { Turn } from "../bot.ts";

/** Under a budget in iterations, looking at this many positions costs as much as one playout. */
const POSITIONS_PER_ITERATION = 16;
const CHECK_EVERY_MS = 0.2;
const MAX_STRIDE = 256;

/**
 * Tells a search when to stop. Reading the time can cost more than an action does, and an action can
 * take milliseconds, so it counts actions and learns how many may pass between two checks.
 */
export class SearchBudget {
  spent = false;
  /** How many actions and positions have been counted. */
  actions = 0;
  private iterations: number;
  private readonly allowed: number;
  private allowedMs = Infinity;
  private readonly timeLeft: () => number;
  private left = Infinity;
  private stride = 1;
  private untilCheck = 1;

  constructor(turn: Pick<Turn, "iterations" | "timeLeft" | "interrupted">, maxIterations = Infinity) {
    this.iterations = Math.min(turn.iterations ?? Infinity, maxIterations);
    this.allowed = this.iterations;
    this.timeLeft = turn.iterations === null ? () => turn.timeLeft() : () => (turn.interrupted?.() ? 0 : Infinity);
  }

  /** The share of the budget that is gone, from 0 to 1. */
  get used(): number {
    return Math.max(1 - this.iterations / this.allowed || 0, 1 - this.left / this.allowedMs || 0);
  }

  /** Counts one action within an iteration. Each counting method returns true once the budget is spent. */
  action(): boolean {
    this.actions++;
    if (--this.untilCheck <= 0) this.checkTime();
    return this.spent;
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
    if (this.iterations <= 0) this.spent = true;
    return this.action();
  }

  /** Reads the time now, for work that is much slower than the actions which the budget has timed. */
  checkTime(): void {
    const left = this.timeLeft();
    if (left <= 0) this.spent = true;
    if (this.allowedMs === Infinity) this.allowedMs = left;
    const passed = this.left - left;
    this.stride = passed > CHECK_EVERY_MS ? Math.ceil((this.stride * CHECK_EVERY_MS) / passed) : this.stride * 2;
    this.untilCheck = this.stride = Math.max(1, Math.min(this.stride, MAX_STRIDE));
    this.left = left;
  }
}
