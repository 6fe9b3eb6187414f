// For `knockon analyze maze`: solves random boards, and counts the turns of each shortest plan.
import { createRandom, start, unwrap } from "knockon";
import { type MazeCell, type MazePuzzle, maze, mazePuzzle, solveMaze } from "knockon/games";

/** How many turns a best plan takes on random boards of one size. */
export interface MazeDepths {
  readonly size: number;
  readonly samples: number;
  /** The share of the samples that take one turn, two turns, and so on. */
  readonly shares: number[];
  /** The share whose search stopped at its limit. They are the deepest, and are left out of `mean`. */
  readonly unsolved: number;
  readonly mean: number;
}

export interface MazeDepthOptions {
  readonly seed: string;
  /** For each size. By default 2,000 up to side 7, and fewer beyond, where each takes longer. */
  readonly samples?: number;
  readonly sizes?: readonly number[];
  onProgress?(size: number, done: number, samples: number): void;
}

const SIZES = [3, 5, 7, 9, 11, 13, 15];
const MAX_POSITIONS = 2_000_000;

/** A board as the game deals it, with the pawn on any cell but the objective's. */
function randomPuzzle(size: number, seed: string): MazePuzzle {
  const { state } = unwrap(start(maze, { seats: 1, seed, options: { size } })).match;
  const random = createRandom(`${seed} pawn`);
  for (;;) {
    const player: MazeCell = [random.int(size), random.int(size)];
    if (`${player}` !== `${state.objective}`) return { ...mazePuzzle(state, 0), player };
  }
}

export function mazeDepths({ seed, sizes = SIZES, samples: given, onProgress }: MazeDepthOptions): MazeDepths[] {
  return sizes.map((size) => {
    const samples = given ?? (size <= 7 ? 2000 : size <= 11 ? 1000 : 400);
    const depths: number[] = [];
    for (let sample = 0; sample < samples; sample++) {
      const solved = solveMaze(randomPuzzle(size, `${seed} ${size} ${sample}`), { maxPositions: MAX_POSITIONS });
      if (solved.ok) depths.push(solved.value.depth);
      onProgress?.(size, sample + 1, samples);
    }
    const counts = new Array<number>(depths.reduce((a, b) => Math.max(a, b), 0)).fill(0);
    for (const depth of depths) counts[depth - 1]++;
    return {
      size,
      samples,
      shares: counts.map((count) => count / samples),
      unsolved: (samples - depths.length) / samples,
      mean: depths.reduce((sum, depth) => sum + depth, 0) / Math.max(1, depths.length),
    };
  });
}
