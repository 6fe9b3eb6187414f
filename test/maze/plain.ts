// The maze's rules written a second time, as plainly as can be, for the tuned code to agree with.

const WAYS = {
  "│": "NS",
  "─": "EW",
  "└": "NE",
  "┌": "ES",
  "┐": "SW",
  "┘": "NW",
  "├": "NES",
  "┬": "ESW",
  "┤": "NSW",
  "┴": "NEW",
  "┼": "NESW",
};
const SHAPES = ["│─", "└┌┐┘", "├┬┤┴", "┼"];
const NEIGHBOURS = [
  [-1, 0, "N", "S"],
  [1, 0, "S", "N"],
  [0, -1, "W", "E"],
  [0, 1, "E", "W"],
] as const;

const same = (a, b) => `${a}` === `${b}`;

export function plainShifts({ rows, spare, forbidden }) {
  const last = rows.length - 1;
  const ends: number[][] = [];
  for (let line = 1; line < last; line += 2) ends.push([0, line], [last, line], [line, 0], [line, last]);
  const tiles = [...SHAPES.find((shape) => shape.includes(spare))!];
  return ends.filter((end) => !same(end, forbidden)).flatMap((insert) => tiles.map((tile) => ({ insert, tile })));
}

export function plainShift({ rows, player, objective }, { insert, tile }) {
  const last = rows.length - 1;
  const [row, column] = insert;
  const [down, across] = row === 0 ? [1, 0] : row === last ? [-1, 0] : column === 0 ? [0, 1] : [0, -1];
  const line = rows.map((_, i) => [row + i * down, column + i * across]);
  const grid = rows.map((text) => [...text]);
  const tiles = [tile, ...line.map(([r, c]) => grid[r][c])];
  for (const [i, [r, c]] of line.entries()) grid[r][c] = tiles[i];
  const ride = (cell, fallen) => {
    const i = line.findIndex((other) => same(other, cell));
    return i < 0 ? cell : (line[i + 1] ?? fallen);
  };
  return {
    rows: grid.map((cells) => cells.join("")),
    spare: tiles.at(-1),
    player: ride(player, insert),
    objective: objective === "spare" ? insert : ride(objective, "spare"),
    forbidden: line[last],
  };
}

export function plainRegion({ rows, player }) {
  const region = [player];
  for (const [row, column] of region) {
    for (const [down, across, out, into] of NEIGHBOURS) {
      const next = [row + down, column + across];
      const joined = WAYS[rows[row][column]].includes(out) && WAYS[rows[next[0]]?.[next[1]]]?.includes(into);
      if (joined && !region.some((cell) => cell[0] === next[0] && cell[1] === next[1])) region.push(next);
    }
  }
  return region;
}

/** Breadth-first over whole positions. Null if there is no plan within `maxDepth`. */
export function plainDepth(puzzle, maxDepth) {
  let level = [puzzle];
  for (let depth = 1; depth <= maxDepth; depth++) {
    const next = new Map();
    for (const position of level) {
      for (const shift of plainShifts(position)) {
        const shifted = plainShift(position, shift);
        for (const player of plainRegion(shifted)) {
          if (same(player, shifted.objective)) return depth;
          if (depth < maxDepth) next.set(JSON.stringify({ ...shifted, player }), { ...shifted, player });
        }
      }
    }
    level = [...next.values()];
  }
  return null;
}

/** Whether every turn of a plan is legal, and the last ends on the objective. */
export function planWorks(puzzle, plan) {
  let position = puzzle;
  for (const turn of plan) {
    if (!plainShifts(position).some(({ insert, tile }) => same(insert, turn.insert) && tile === turn.tile))
      return false;
    position = plainShift(position, turn);
    if (!plainRegion(position).some((cell) => same(cell, turn.move))) return false;
    position = { ...position, player: turn.move };
  }
  return plan.length > 0 && same(position.player, position.objective);
}
