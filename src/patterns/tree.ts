import type { Placement } from "./kinds/shape.ts";
import { valuesOf } from "./tiles.ts";

/**
 * One decision tree for all shapes, over the neighbours of the cell that changed. It has an entry for
 * every cell of every orientation, since any may be the last one placed.
 *
 * A node reads one neighbour and leads to the entries that accept what is there. Entries that do not
 * care about that neighbour follow afterwards, so none is copied for it. As every subtree has one fixed
 * successor, that link is written into its ends, and a walk needs no stack.
 *
 * In `table`, a node is dx, dy, where to go if that is off the grid, and where to go for each tile.
 * A leaf is a placement's number, the offset of its anchor, and where to go next. A link is a node's
 * place, a leaf's place negated, or 0 for the end.
 */
export interface DecisionTree {
  readonly table: Int32Array;
  readonly root: number;
  readonly placements: readonly Placement[];
}

interface Test {
  /** dx and dy as one number. */
  readonly key: number;
  readonly dx: number;
  readonly dy: number;
  readonly values: readonly number[];
}

interface Entry {
  readonly placement: number;
  readonly dx: number;
  readonly dy: number;
  readonly tests: readonly Test[];
  /** How many copies of this entry the tests so far have made, by accepting several tiles. */
  readonly copies: number;
}

// A leaf checks its whole shape, so the tree may leave out the tests that would make it large.
const MAX_TESTS = 7;
const MAX_COPIES = 8;

function entriesOf(placement: Placement, number: number): Entry[] {
  const { parts } = placement;
  const values = parts.map((part) => valuesOf(part.accepts));
  return parts.map((pivot) => {
    const tests = parts.map((part, i) => {
      const [dx, dy] = [part.dx - pivot.dx, part.dy - pivot.dy];
      return { key: dy * 64 + dx, dx, dy, values: values[i] };
    });
    const distance = ({ dx, dy }: Test): number => dx * dx + dy * dy;
    const nearest = tests.filter((test) => test.values.length <= MAX_COPIES).sort((a, b) => distance(a) - distance(b));
    return { placement: number, dx: -pivot.dx, dy: -pivot.dy, tests: nearest.slice(0, MAX_TESTS), copies: 1 };
  });
}

/** Sorts entries by the neighbour at which each is tested next: of its own, the one that most entries share. */
function byNeighbour(entries: readonly Entry[]): Map<number | null, Entry[]> {
  // Most cells are empty, so a test that accepts an empty cell rules out little.
  const isSelective = (test: Test): boolean => test.values[0] !== 0;
  const sharers = new Map<number, number>();
  for (const { tests } of entries) {
    for (const test of tests) if (isSelective(test)) sharers.set(test.key, (sharers.get(test.key) ?? 0) + 1);
  }
  // The changed cell itself is always read first.
  const worth = (test: Test): number =>
    test.key === 0 ? Number.POSITIVE_INFINITY : isSelective(test) ? (sharers.get(test.key) ?? 0) - test.key / 1e4 : 0;
  const sorted = new Map<number | null, Entry[]>();
  for (const entry of entries) {
    let best: Test | undefined;
    for (const test of entry.tests) {
      if (entry.copies * test.values.length <= MAX_COPIES && (!best || worth(test) > worth(best))) best = test;
    }
    const key = best?.key ?? null;
    if (!sorted.get(key)?.push(entry)) sorted.set(key, [entry]);
  }
  return sorted;
}

export function buildTree(placements: readonly Placement[], tiles: number): DecisionTree {
  const table = [0];

  function addLeaf({ placement, dx, dy }: Entry, next: number): number {
    return 4 - table.push(placement, dx, dy, next);
  }

  function addNode(entries: readonly Entry[], key: number, next: number, depth: number): number {
    const branches = Array.from({ length: tiles + 1 }, (): Entry[] => []);
    let read = entries[0].tests[0];
    for (const entry of entries) {
      read = entry.tests.find((test) => test.key === key) as Test;
      const rest = {
        ...entry,
        tests: entry.tests.filter((test) => test !== read),
        copies: entry.copies * read.values.length,
      };
      for (const value of read.values) branches[value].push(rest);
    }
    const links = branches.map((branch) => addAll(branch, next, depth + 1));
    const place = table.length;
    table.push(read.dx, read.dy, next, ...links);
    return place;
  }

  function addAll(entries: readonly Entry[], next: number, depth: number): number {
    for (const [key, sharing] of byNeighbour(entries)) {
      // Deep down, an entry that shares its tests with no other is rarely reached, and not worth a node.
      if (key !== null && (sharing.length > 1 || depth < 4)) next = addNode(sharing, key, next, depth);
      else for (const entry of sharing) next = addLeaf(entry, next);
    }
    return next;
  }

  const root = addAll(placements.flatMap(entriesOf), 0, 0);
  return { table: Int32Array.from(table), root, placements };
}
