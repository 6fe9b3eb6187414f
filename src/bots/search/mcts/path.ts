// Keeps the nodes that an iteration has visited, and backs its rewards up to them.
import type { Seat } from "knockon";
import type { Evaluator } from "../evaluator.ts";
import type { SearchNode } from "./node.ts";

/** UCB1's constant, for rewards from 0 to 1. Those from `evaluate` vary less than wins and losses do. */
const EXPLORATION = { playouts: 1, guided: 0.3 };
/** The most that a slow ending costs, which is less than any difference of result or score. */
const HASTE = 1e-7;
const HASTE_PLIES = 8;
export const MAX_DEPTH = 200;
/** About 150 MB. A full tree stops growing, and its statistics go on improving. */
const MAX_NODES = 1_000_000;

/** The nodes that one iteration has passed, and what all iterations share: the tree's size and the range of rewards. */
export class Path {
  /** The first `depth` are this iteration's. Emptying the array would free its storage. */
  readonly nodes: SearchNode[] = [];
  depth = 0;
  /** The nodes of the whole tree. */
  size = 0;
  private readonly evaluator: Evaluator;
  private readonly guided: boolean;
  private readonly lowest: number[];
  private readonly highest: number[];
  private readonly rewards: number[] = [];

  constructor(evaluator: Evaluator, seats: number, guided: boolean) {
    this.evaluator = evaluator;
    this.guided = guided;
    this.lowest = Array.from({ length: seats }, () => Infinity);
    this.highest = Array.from({ length: seats }, () => -Infinity);
  }

  get mayGrow(): boolean {
    return this.size <= MAX_NODES;
  }

  push(node: SearchNode): void {
    this.nodes[this.depth++] = node;
  }

  /**
   * The constant c for a seat, in proportion to the range of its rewards so far. Where every line wins, the search
   * then tells scores apart as well as it otherwise tells wins from losses, and, where the scores are equal too,
   * quick wins from slow ones.
   */
  exploration(seat: Seat): number {
    const range = this.highest[seat] - this.lowest[seat];
    if (this.guided) return range > 0 ? Math.min(EXPLORATION.guided, 5 * range) : EXPLORATION.guided;
    return EXPLORATION.playouts * (range > 0 ? range : 1);
  }

  /** Adds each seat's reward to its nodes. `plies` counts the actions to the end of the match, or is null short of it. */
  backUp(given: readonly number[], plies: number | null): readonly number[] {
    const { nodes, rewards, lowest, highest } = this;
    const delay = plies === null ? 0 : (HASTE * plies) / (plies + HASTE_PLIES);
    for (let seat = 0; seat < given.length; seat++) {
      const reward = this.evaluator.hurries(given[seat]) ? given[seat] - delay : given[seat];
      rewards[seat] = reward;
      if (reward < lowest[seat]) lowest[seat] = reward;
      if (reward > highest[seat]) highest[seat] = reward;
    }
    for (let i = 0; i < this.depth; i++) {
      const node = nodes[i];
      node.visits++;
      node.total += rewards[node.seat];
    }
    return rewards;
  }
}
