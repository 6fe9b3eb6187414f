import { type Grid, orientations, type ShapeRule } from "knockon/patterns";

/**
 * The rival: every distinct orientation of every rule at every place where it fits, on flat arrays,
 * leaving each at its first wrong cell. It only counts, and allocates nothing. Legends name single tiles.
 */
export function fullScan(tiles: readonly string[], rules: readonly ShapeRule[], grid: Grid): () => number {
  const { width, height, cells } = grid;
  const shapes = rules.flatMap(orientations).map(({ shape, legend = {} }) => {
    const tests = shape.flatMap((row, y) =>
      [...row].flatMap((letter, x) =>
        letter === "." ? [] : [y * width + x, tiles.indexOf(legend[letter] as string) + 1],
      ),
    );
    return { tests: Int32Array.from(tests), across: width - shape[0].length, down: height - shape.length };
  });
  return () => {
    let matches = 0;
    for (const { tests, across, down } of shapes) {
      for (let y = 0; y <= down; y++) {
        for (let corner = y * width, last = corner + across; corner <= last; corner++) {
          let i = 0;
          while (i < tests.length && cells[corner + tests[i]] === tests[i + 1]) i += 2;
          if (i === tests.length) matches++;
        }
      }
    }
    return matches;
  };
}
