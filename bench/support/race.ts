/** A median over rounds, with the least and the most. */
export interface Spread {
  readonly median: number;
  readonly least: number;
  readonly most: number;
}

/** Does a little work, and returns how many units that was. */
export type Contestant = () => number | Promise<number>;

export function spread(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  return { median: sorted[sorted.length >> 1], least: sorted[0], most: sorted[sorted.length - 1] };
}

/** Round by round, so that a slow moment of the machine falls on both sides. */
export function ratio(a: readonly number[], b: readonly number[]): Spread {
  return spread(a.map((value, round) => value / b[round]));
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Reading the CPU time is slow, so it is read after each millisecond of work. */
async function rate(work: Contestant, ms: number, byCpu: boolean): Promise<number> {
  const clock = byCpu ? cpuMs : () => performance.now();
  const began = clock();
  let units = 0;
  let spent = 0;
  while (spent < ms) {
    for (const until = performance.now() + 1; performance.now() < until; ) {
      const done = work();
      units += typeof done === "number" ? done : await done;
    }
    spent = clock() - began;
  }
  return (units / spent) * 1000;
}

/**
 * Each contestant's units a second in each round. They take turns, after one round to warm up. `byCpu` counts
 * this process's time alone, which a busy machine disturbs less.
 */
export async function race<Name extends string>(
  contestants: Record<Name, Contestant>,
  {
    rounds = 7,
    ms = 200,
    warmMs = ms,
    byCpu = false,
  }: { rounds?: number; ms?: number; warmMs?: number; byCpu?: boolean } = {},
): Promise<Record<Name, number[]>> {
  const entries = Object.entries<Contestant>(contestants);
  const rates = entries.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [place, [, work]] of entries.entries()) {
      const measured = await rate(work, round === 0 ? warmMs : ms, byCpu);
      if (round > 0) rates[place].push(measured);
    }
  }
  return Object.fromEntries(entries.map(([name], place) => [name, rates[place]])) as Record<Name, number[]>;
}
