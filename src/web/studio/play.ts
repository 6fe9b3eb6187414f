// The moves that a designer can play on the test grid: swaps of neighbours, and the moves of manual rules.
import { createRandom } from "knockon";
import { type Fall, type Matcher, movesOf, type Point, supplyOf } from "knockon/patterns";
import { pointAt, type Scene } from "./draft.ts";
import { gridOf } from "./test-run.ts";

/** A move that is played by picking the cell `from`, and then `to`. If they are the same, one pick plays it. */
export interface Option {
  readonly from: number;
  readonly to: number;
  readonly score: number;
  readonly writes: readonly (readonly [cell: number, tile: number])[];
}

export function areNeighbours(a: number, b: number, width: number): boolean {
  const [p, q] = [pointAt(a, width), pointAt(b, width)];
  return Math.abs(p.x - q.x) + Math.abs(p.y - q.y) === 1;
}

/** The swaps of the tile at `from` that complete a rule. */
export function swapsFrom(matcher: Matcher, scene: Scene, from: number): Option[] {
  const { width, cells } = scene;
  return [from - width, from - 1, from + 1, from + width].flatMap((to): Option[] => {
    if (cells[to] === undefined || cells[to] === cells[from] || !areNeighbours(from, to, width)) return [];
    const grid = gridOf(scene, cells);
    [grid.cells[from], grid.cells[to]] = [cells[to], cells[from]];
    const completes = [from, to]
      .map((cell) => pointAt(cell, width))
      .some(({ x, y }) => matcher.matchesAt(grid, x, y).length > 0);
    return completes
      ? [
          {
            from,
            to,
            score: 0,
            writes: [
              [from, cells[to]],
              [to, cells[from]],
            ],
          },
        ]
      : [];
  });
}

export function firstSwap(matcher: Matcher, scene: Scene): Option | undefined {
  for (const from of scene.cells.keys()) {
    const [swap] = swapsFrom(matcher, scene, from);
    if (swap) return swap;
  }
  return undefined;
}

/** Each is picked at its anchor, and then at its farthest cell that no other move from that anchor has claimed. */
export function manualMoves(matcher: Matcher, scene: Scene): Option[] {
  const cellOf = ({ x, y }: Point): number => y * scene.width + x;
  const claimed = new Set<string>();
  return movesOf(matcher, scene).map(({ anchor, cells, changes, score }) => {
    const from = cellOf(anchor);
    const distance = ({ x, y }: Point): number => Math.hypot(x - anchor.x, y - anchor.y);
    const ends = [...changes, ...cells].sort((a, b) => distance(b) - distance(a)).map(cellOf);
    const to = ends.find((end) => !claimed.has(`${from} ${end}`)) ?? from;
    claimed.add(`${from} ${to}`);
    return { from, to, score, writes: changes.map((change) => [cellOf(change), change.to]) };
  });
}

/** `scene` must be at rest, with the whole of its score. */
export function afterMove(scene: Scene, { writes, score }: Pick<Option, "writes" | "score">): Scene {
  const { width, height } = scene;
  const cells = [...scene.cells];
  for (const [cell, tile] of writes) cells[cell] = tile;
  const changed = writes.map(([cell]) => pointAt(cell, width));
  return { width, height, cells, changed, moves: (scene.moves ?? 0) + 1, score: (scene.score ?? 0) + score };
}

/** Where a tile that is let go at `cell` comes to rest, or null if that cell is taken. */
export function landingCell({ width, height, cells }: Scene, cell: number, fall: Fall): number | null {
  if (cells[cell] !== 0) return null;
  const [dx, dy] = { down: [0, 1], up: [0, -1], left: [-1, 0], right: [1, 0] }[fall];
  const isFree = (x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && cells[y * width + x] === 0;
  let { x, y } = pointAt(cell, width);
  while (isFree(x + dx, y + dy)) [x, y] = [x + dx, y + dy];
  return y * width + x;
}

const DEALS = 20;
const TIME_LIMIT_MS = 200;

/** A full grid from the supply. As far as the rules allow, nothing on it matches yet, and some swap would. */
export function dealt(matcher: Matcher, { width, height }: Scene): Scene {
  const random = createRandom(String(Math.random()));
  const bag = supplyOf(matcher.ruleSet).flatMap(({ tile, weight }) => Array<number>(weight).fill(tile));
  const deadline = performance.now() + TIME_LIMIT_MS;
  for (let deal = 1; ; deal++) {
    const scene = { width, height, cells: Array<number>(width * height).fill(0), changed: [] };
    for (const cell of scene.cells.keys()) {
      const { x, y } = pointAt(cell, width);
      const others = random.shuffle([...new Set(bag)]);
      scene.cells[cell] = random.pick(bag);
      while (others.length > 0 && matcher.matchesAt(scene, x, y).length > 0) scene.cells[cell] = others.pop() as number;
    }
    const isLast = deal === DEALS || performance.now() > deadline;
    if (isLast || (matcher.scan(scene).length === 0 && firstSwap(matcher, scene))) return scene;
  }
}
