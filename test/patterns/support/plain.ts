// The rules of matching, written as plainly as possible. The matcher must agree with this.
import type { Random } from "knockon";
import type { Grid, Rule, RuleSet } from "knockon/patterns";

type Cell = [number, number];

export interface Plain {
  id: string;
  priority: number;
  anchor: number;
  cells: number[];
  consumed: number[];
  turn(offset: readonly number[]): Cell;
  /** For a run, `left` may be only some of its cells. */
  holds(left?: number[]): boolean;
  /** The cells and tiles of `becomes`. */
  written?(): Cell[];
}

const names = (tiles) => [tiles].flat();
const ascending = (cells: number[]) => cells.toSorted((a, b) => a - b);
const asDrawn = ([x, y]: readonly number[]): Cell => [x, y];

function turnsOf(symmetry = "none") {
  const clockwise = ([x, y]: Cell): Cell => [-y, x];
  const turns = [];
  for (const flip of symmetry === "mirror" || symmetry === "all" ? [1, -1] : [1]) {
    for (let quarters = 0; quarters < (symmetry === "rotate" || symmetry === "all" ? 4 : 1); quarters++) {
      turns.push(([x, y]: readonly number[]) =>
        Array.from({ length: quarters }).reduce<Cell>(clockwise, [x * flip, y]),
      );
    }
  }
  return turns;
}

/** The matches of one rule with their anchor, or for a run or a group any of their cells, at (x, y). */
function matchesFrom(rule: Rule, tiles: readonly string[], grid: Grid, x: number, y: number) {
  const { width, height } = grid;
  const place = (x: number, y: number) => (x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1);
  const name = (cell: number) => tiles[grid.cells[cell] - 1];
  const here = place(x, y);
  if ("shape" in rule) {
    const [left, top] = rule.anchor!;
    return turnsOf(rule.symmetry).flatMap((turn) => {
      const parts = rule.shape.flatMap((row, down) =>
        [...row].flatMap((letter, across) => {
          const [dx, dy] = turn([across - left, down - top]);
          return letter === "."
            ? []
            : [{ letter, entry: rule.legend?.[letter] as Record<string, unknown>, cell: place(x + dx, y + dy) }];
        }),
      );
      const fits = ({ letter, entry, cell }) => {
        if (cell < 0) return false;
        if (letter === "_") return grid.cells[cell] === 0;
        if (entry.not) return !names(entry.not).includes(name(cell));
        if (!entry.same) return names(entry).includes(name(cell));
        const alike = parts.every((other) => other.letter !== letter || name(other.cell) === name(cell));
        return alike && names(entry.same === true ? tiles : entry.same).includes(name(cell));
      };
      const eaten = parts.filter(({ letter, entry }) => letter !== "_" && !entry.not && !rule.keep?.includes(letter));
      const tileFor = (letter: string) => {
        const read = parts.find((part) => part.letter === letter);
        return letter === "_" ? 0 : read ? grid.cells[read.cell] : tiles.indexOf(rule.legend![letter] as string) + 1;
      };
      const written = () =>
        (rule.becomes ?? []).flatMap((row, down) =>
          [...row].flatMap((letter, across): Cell[] => {
            const [dx, dy] = turn([across - left, down - top]);
            return letter === "." || place(x + dx, y + dy) < 0 ? [] : [[place(x + dx, y + dy), tileFor(letter)]];
          }),
        );
      return [
        {
          written,
          anchor: here,
          cells: ascending(parts.map(({ cell }) => cell)),
          consumed: rule.becomes ? [] : eaten.map(({ cell }) => cell),
          turn,
          holds: () => parts.every(fits),
        },
      ];
    });
  }
  const all = Array.from({ length: width * height }, (_, cell) => cell);
  const apart = (a: number, b: number) => [
    Math.abs((a % width) - (b % width)),
    Math.abs(Math.floor(a / width) - Math.floor(b / width)),
  ];
  if ("near" in rule) {
    const distance = { euclidean: Math.hypot, manhattan: (dx, dy) => dx + dy, chebyshev: Math.max }[
      rule.metric ?? "euclidean"
    ];
    const isOf = (cell: number) => names(rule.of).includes(name(cell));
    const near = all.filter(
      (cell) => cell !== here && isOf(cell) && distance(...(apart(cell, here) as Cell)) <= rule.radius,
    );
    const consumed = [...(rule.keep?.includes("of") ? [] : near), ...(rule.keep?.includes("around") ? [] : [here])];
    const holds = () => near.length >= rule.near && near.every(isOf) && names(rule.around).includes(name(here));
    return [{ anchor: here, cells: ascending([here, ...near]), consumed, turn: asDrawn, holds }];
  }
  if ("find" in rule) throw new Error("A custom rule has no plain twin.");
  const isLike = (a: string, b: string) =>
    a === b || !!rule.alike?.some((list) => list.includes(a) && list.includes(b));
  const connected = (steps: Cell[]) => {
    const cells = new Set([here]);
    for (const cell of cells) {
      for (const [dx, dy] of steps) {
        for (const sign of [1, -1]) {
          const next = place((cell % width) + sign * dx, Math.floor(cell / width) + sign * dy);
          if (next >= 0 && isLike(name(next), name(here))) cells.add(next);
        }
      }
    }
    return ascending([...cells]);
  };
  const steps: Record<string, Cell[]> = {
    horizontal: [[1, 0]],
    vertical: [[0, 1]],
    diagonal: [
      [1, 1],
      [1, -1],
    ],
  };
  const sets =
    "run" in rule
      ? (rule.directions ?? ["horizontal", "vertical"]).flatMap((way) => steps[way].map((step) => connected([step])))
      : [connected([...steps.horizontal, ...steps.vertical, ...(rule.diagonal ? steps.diagonal : [])])];
  return sets.map((cells) => ({
    anchor: cells["run" in rule ? Math.floor((cells.length - 1) / 2) : 0],
    cells,
    consumed: rule.keep ? [] : cells,
    turn: asDrawn,
    holds: (left = cells) =>
      cells.length >= ("run" in rule ? rule.run : rule.group) &&
      left.every(
        (cell) => isLike(name(cell), name(left[0])) && names(rule.of ?? tiles).some((of) => isLike(of, name(cell))),
      ),
  }));
}

export function plainScan({ tiles, rules }: RuleSet, grid: Grid): Plain[] {
  const matches = new Map<string, Plain>();
  for (const rule of rules) {
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) {
        for (const match of matchesFrom(rule, tiles, grid, x, y)) {
          const key = `${rule.id} ${match.cells}`;
          if (match.holds() && !matches.has(key))
            matches.set(key, { id: rule.id, priority: rule.priority ?? 0, ...match });
        }
      }
    }
  }
  const byCells = (a: Plain, b: Plain) => a.cells.map((cell, i) => cell - b.cells[i]).find(Boolean) ?? 0;
  return [...matches.values()].sort(
    (a, b) =>
      b.priority - a.priority ||
      b.cells.length - a.cells.length ||
      Number(a.id > b.id) - Number(a.id < b.id) ||
      a.anchor - b.anchor ||
      byCells(a, b),
  );
}

function landing(rule: Rule, match: Plain, grid: Grid, changed: number[], before: number[]) {
  const { produceAt = "anchor" } = rule;
  if (produceAt === "anchor") return match.anchor;
  const covered = match.cells.filter((cell) => changed.includes(cell));
  if (produceAt === "changed") return covered.find((cell) => before[cell] !== 0) ?? covered[0] ?? match.anchor;
  const isOne = typeof produceAt[0] === "number";
  return ((isOne ? [produceAt] : produceAt) as number[][])
    .map(match.turn)
    .map(([dx, dy]) => [(match.anchor % grid.width) + dx, Math.floor(match.anchor / grid.width) + dy])
    .filter(([x, y]) => x >= 0 && y >= 0 && x < grid.width && y < grid.height)
    .map(([x, y]) => y * grid.width + x)
    .find((cell) => isOne || grid.cells[cell] === 0);
}

/** Moves tiles one cell at a time until none can move, and gives the cells that a tile left or entered for good. */
function plainFall(
  { fall, supply, refill, tiles }: RuleSet,
  { width, height, cells }: Grid & { cells: number[] },
  random?: Random,
) {
  const [dx, dy] = { down: [0, 1], up: [0, -1], left: [-1, 0], right: [1, 0] }[fall!];
  const homes = cells.map((tile, cell) => (tile ? cell : -1));
  const before = [...homes];
  for (let round = 0; round < width + height; round++) {
    for (const cell of cells.keys()) {
      const [x, y] = [(cell % width) + dx, Math.floor(cell / width) + dy];
      const next = y * width + x;
      if (cells[cell] === 0 || x < 0 || x >= width || cells[next] !== 0) continue;
      [cells[next], cells[cell], homes[next], homes[cell]] = [cells[cell], 0, homes[cell], -1];
    }
  }
  const bag = tiles.flatMap((name, i) => Array(supply?.[name] ?? 0).fill(i + 1));
  const order = (cell: number) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return dy ? x * 100 - y * dy : y * 100 - x * dx;
  };
  const refilled = random && supply && refill !== false ? [...cells.keys()].filter((cell) => cells[cell] === 0) : [];
  for (const cell of refilled.sort((a, b) => order(a) - order(b))) cells[cell] = random!.pick(bag);
  const moved = [...cells.keys()].filter((cell) => homes[cell] !== before[cell] || refilled.includes(cell));
  return { moved, byChance: refilled.length > 0 && new Set(bag).size > 1 };
}

export function plainChain(
  ruleSet: RuleSet,
  grid: Grid & { cells: number[] },
  changed: number[],
  maxDepth = 20,
  random?: Random,
) {
  const fired: (Plain & { wave: number })[] = [];
  const begun: string[] = [];
  const ruleOf = ({ id }: Plain) => ruleSet.rules.find((rule) => rule.id === id)!;
  let losers: Plain[] = [];
  for (let wave = 1; ; wave++) {
    const isLeftOver = (match: Plain) =>
      losers.some(({ id, cells }) => id === match.id && cells.some((cell) => match.cells.includes(cell)));
    const due = plainScan(ruleSet, grid).filter(
      (match) => match.cells.some((cell) => changed.includes(cell)) || isLeftOver(match),
    );
    if (due.length === 0 || changed.length === 0) return { fired, stopped: "settled" };
    if (begun.includes(String(grid.cells))) return { fired, stopped: "cycle" };
    if (wave > maxDepth) return { fired, stopped: "depth" };
    begun.push(String(grid.cells));
    const start = [...grid.cells];
    losers = [];
    const takers = new Map<number, string>();
    for (const match of due) {
      const rule = ruleOf(match);
      const crossing = "run" in rule && rule.crossing;
      const shared = match.cells.filter((cell) => crossing && takers.has(cell));
      const left = match.cells.filter((cell) => !shared.includes(cell));
      const isOwn = (cell: number) => takers.get(cell) === rule.id;
      const mayShare = crossing === "any" ? left.length > 0 || shared.some(isOwn) : shared.every(isOwn);
      if (!(shared.some(isOwn) || crossing === "any" ? mayShare && match.holds(left) : match.holds())) {
        if (!("shape" in rule)) losers.push(match);
        continue;
      }
      const before = [...grid.cells];
      const isSkipped = (cell: number) => shared.includes(cell) && (crossing === "any" || isOwn(cell));
      for (const cell of match.consumed) grid.cells[cell] = 0;
      for (const [cell, tile] of match.written?.() ?? []) grid.cells[cell] = tile;
      const cell = landing(rule, match, grid, changed, before);
      for (const other of match.cells.filter(isSkipped)) grid.cells[other] = before[other];
      if (rule.produce && cell !== undefined) grid.cells[cell] = ruleSet.tiles.indexOf(rule.produce) + 1;
      for (const other of before.keys()) {
        const isTaken = before[other] !== grid.cells[other] || (rule.produce && other === cell);
        if (isTaken && !takers.has(other)) takers.set(other, rule.id);
      }
      fired.push({ ...match, wave });
    }
    const fell = ruleSet.fall && plainFall(ruleSet, grid, random);
    if (fell?.byChance) begun.length = 0;
    changed = [...start.keys()].filter((cell) => start[cell] !== grid.cells[cell] || fell?.moved.includes(cell));
  }
}
