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

const distance = ({ dx, dy }: Test): number => dx * dx + dy * dy;

function entriesOf(placement: Placement, number: number): Entry[] {
  const { parts } = placement;
  const testable = parts
    .map(({ dx, dy, accepts }) => ({ dx, dy, values: valuesOf(accepts) }))
    .filter(({ values }) => values.length <= MAX_COPIES);
  return parts.map((pivot) => {
    // The nearest tests, kept in order as they come, which is several times as quick as sorting them all.
    const tests: Test[] = [];
    for (const part of testable) {
      const dx = part.dx - pivot.dx;
      const dy = part.dy - pivot.dy;
      let place = tests.length;
      for (; place > 0 && distance(tests[place - 1]) > dx * dx + dy * dy; place--)
        if (place < MAX_TESTS) tests[place] = tests[place - 1];
      if (place < MAX_TESTS) tests[place] = { key: dy * 64 + dx, dx, dy, values: part.values };
    }
    return { placement: number, dx: 0 - pivot.dx, dy: 0 - pivot.dy, tests, copies: 1 };
  });
}

/** A shape is at most 15×15, so no key is this far from 0. */
const KEYS = 1024;
/** How many entries test each neighbour, at its key plus `KEYS`. All 0 outside `byNeighbour`. */
const sharers = new Int32Array(2 * KEYS);

// Most cells are empty, so a test that accepts an empty cell rules out little.
const isSelective = (test: Test): boolean => test.values[0] !== 0;

// The changed cell itself is always read first.
const worth = (test: Test): number =>
  test.key === 0 ? Number.POSITIVE_INFINITY : isSelective(test) ? sharers[KEYS + test.key] - test.key / 1e4 : 0;

function countSharers(entries: readonly Entry[], step: number): void {
  for (const { tests } of entries) {
    for (let i = 0; i < tests.length; i++) if (isSelective(tests[i])) sharers[KEYS + tests[i].key] += step;
  }
}

/** Sorts entries by the neighbour at which each is tested next: of its own, the one that most entries share. */
function byNeighbour(entries: readonly Entry[]): Map<number | null, Entry[]> {
  countSharers(entries, 1);
  const sorted = new Map<number | null, Entry[]>();
  for (const entry of entries) {
    let key: number | null = null;
    let most = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < entry.tests.length; i++) {
      const test = entry.tests[i];
      if (entry.copies * test.values.length > MAX_COPIES || worth(test) <= most) continue;
      key = test.key;
      most = worth(test);
    }
    if (!sorted.get(key)?.push(entry)) sorted.set(key, [entry]);
  }
  countSharers(entries, -1);
  return sorted;
}

export function buildTree(placements: readonly Placement[], tiles: number): DecisionTree {
  const table = [0];

  function addLeaf({ placement, dx, dy }: Entry, next: number): number {
    return 4 - table.push(placement, dx, dy, next);
  }

  function addNode(entries: readonly Entry[], key: number, next: number, depth: number): number {
    const branches = new Array<Entry[] | undefined>(tiles + 1).fill(undefined);
    let read = entries[0].tests[0];
    for (const { placement, dx, dy, tests, copies } of entries) {
      const at = tests.findIndex((test) => test.key === key);
      read = tests[at];
      const rest = { placement, dx, dy, tests: tests.toSpliced(at, 1), copies: copies * read.values.length };
      for (const value of read.values) if (!branches[value]?.push(rest)) branches[value] = [rest];
    }
    const links = branches.map((branch) => (branch ? addAll(branch, next, depth + 1) : next));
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
  return { table: new Int32Array(table), root, placements };
}
