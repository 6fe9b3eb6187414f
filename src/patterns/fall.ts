// Gravity: closes the gaps in each column or row, and refills from the supply.
import type { Random } from "knockon";
import type { Writes } from "./fire.ts";
import type { Grid, Point } from "./grid.ts";
import type { Fall, RuleSet } from "./rule-set.ts";
import { supplyOf } from "./tiles.ts";

/** A tile that has fallen to (x, y). A new tile comes `from` beyond the edge of the grid. */
export interface Drop extends Point {
  readonly tile: number;
  readonly from: Point;
}

export interface Gravity {
  readonly direction: Fall;
  /** Each tile of the supply, as often as its weight. Null if the grid is not refilled. */
  readonly bag: readonly number[] | null;
}

export function gravityOf(ruleSet: RuleSet): Gravity | null {
  const { fall: direction, supply, refill = supply !== undefined } = ruleSet;
  if (direction === undefined) return null;
  const bag = refill ? supplyOf(ruleSet).flatMap(({ tile, weight }) => Array<number>(weight).fill(tile)) : null;
  return { direction, bag };
}

export interface FallResult {
  /** Every cell that a tile left or landed on, even where it holds the same as before. */
  readonly writes: Writes;
  readonly drops: Drop[];
  /** Whether chance chose a tile, so that a repeated grid proves no cycle. */
  readonly usedChance: boolean;
}

/** New tiles are drawn line by line, from the floor outwards. Games' records depend on that order. */
export function fall({ width, height, cells }: Grid, { direction, bag }: Gravity, random?: Random): FallResult {
  const isVertical = direction === "down" || direction === "up";
  const [lines, length] = isVertical ? [width, height] : [height, width];
  const pointAt = (line: number, fromFloor: number): Point => {
    const along = direction === "down" || direction === "right" ? length - 1 - fromFloor : fromFloor;
    return isVertical ? { x: line, y: along } : { x: along, y: line };
  };
  const stride = { down: -width, up: width, right: -1, left: 1 }[direction];
  const writes: Writes = [];
  const drops: Drop[] = [];
  let usedChance = false;
  for (let line = 0; line < lines; line++) {
    const { x, y } = pointAt(line, 0);
    const floor = y * width + x;
    for (let to = 0, from = 0; to < length; to++, from++) {
      while (from < length && cells[floor + from * stride] === 0) from++;
      if (from === to) continue;
      const cell = floor + to * stride;
      let tile = from < length ? cells[floor + from * stride] : 0;
      if (tile === 0 && bag !== null && random) {
        tile = random.pick(bag);
        usedChance = bag[0] !== bag[bag.length - 1];
      }
      if (tile !== 0 || cells[cell] !== 0) writes.push(cell, cells[cell]);
      if (tile !== 0) drops.push({ ...pointAt(line, to), tile, from: pointAt(line, from) });
      cells[cell] = tile;
    }
  }
  return { writes, drops, usedChance };
}
