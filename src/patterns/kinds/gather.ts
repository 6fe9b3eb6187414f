// Collects the cells within a near rule's radius. Tuned for V8; test/patterns/matcher.test.ts has a plain twin.
import type { Grid } from "../grid.ts";
import { PATTERN_LIMITS } from "../limits.ts";
import type { Accepts } from "../tiles.ts";

/** A list of cells that is filled again and again. Most searches find no match, and so need make no list of their own. */
export class Gathered {
  readonly cells = new Int32Array((2 * PATTERN_LIMITS.radius + 1) ** 2);
  count = 0;

  /** Takes `centre` and the accepted cells around it, in reading order. `spans[dy]` is the reach across at dy rows away. */
  gather({ cells, width, height }: Grid, centre: number, spans: readonly number[], accepts: Accepts): this {
    const into = this.cells;
    const y = (centre / width) | 0;
    const x = centre - y * width;
    let count = 0;
    const bottom = Math.min(height - 1, y + spans.length - 1);
    for (let row = Math.max(0, y - spans.length + 1); row <= bottom; row++) {
      const span = spans[Math.abs(row - y)];
      const last = row * width + Math.min(width - 1, x + span);
      for (let cell = row * width + Math.max(0, x - span); cell <= last; cell++) {
        // The next cell overwrites this one unless it counts. The processor would often guess an `if` wrong.
        into[count] = cell;
        count += accepts[cells[cell]] | Number(cell === centre);
      }
    }
    this.count = count;
    return this;
  }

  toList(): number[] {
    const list = new Array<number>(this.count);
    for (let i = 0; i < list.length; i++) list[i] = this.cells[i];
    return list;
  }
}
