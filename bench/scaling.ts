import { createRandom, simulate, start, unwrap } from "knockon";
import { blocks } from "knockon/games";
import { type CrowdSize, crowd, playCrowd } from "./support/crowd.ts";
import { type Contestant, race, ratio } from "./support/race.ts";
import { report } from "./support/report.ts";

// Ten times the work should cost ten times as much. Work that grew with its square would cost a
// hundred; the margin above ten is for caches and the garbage collector.
const AT_MOST = 15;

type Work = () => unknown;

const acting = (size: CrowdSize, actions = 1): Work => {
  const table = crowd(size);
  return () => playCrowd(table, actions);
};

const CASES: Record<string, (times: number) => Work> = {
  reactors: (times) => acting({ reactors: 100 * times }),
  steps: (times) => acting({ chain: 100 * times }),
  "state size": (times) => acting({ units: 100 * times }),
  "match length": (times) => acting({ units: 5 }, 100 * times),
  matches(times) {
    const table = crowd({ units: 5 });
    return () => Array.from({ length: 20 * times }, () => playCrowd(table, 5));
  },
};

/** The bytes that the results of some runs hold on to. */
function retained(work: Work): number {
  const heap = (): number => {
    globalThis.gc?.();
    return process.memoryUsage().heapUsed;
  };
  const kept = Array.from({ length: 40 }, work);
  const held = heap();
  kept.length = 0;
  return held - heap();
}

// A step that changes one field keeps almost nothing, so a larger state is measured with its opening.
const HELD: typeof CASES = { ...CASES, "state size": (times) => () => acting({ units: 100 * times })() };

for (const [name, make] of Object.entries(CASES)) {
  const [small, large] = [make(1), make(10)];
  const rates = await race({ small: () => (small() ? 1 : 0), large: () => (large() ? 1 : 0) }, { ms: 100 });
  report(`time at ten times the ${name}`, ratio(rates.small, rates.large), { atMost: AT_MOST });
  report(`memory at ten times the ${name}`, retained(HELD[name](10)) / retained(HELD[name](1)), { atMost: AT_MOST });
}

// Each step's snapshot compares the whole state, so where the reactors live in it, `act` grows with their square.
const [few, many] = [300, 3000].map((count) => crowd({ units: count, reactors: count }));
const inSimulation = ({ game, match }: typeof few): Contestant => {
  const world = simulate(game, match);
  return () => {
    world.apply({ type: "go", input: null });
    return 1;
  };
};
const crowded = await race(
  {
    actFew: () => playCrowd(few).length,
    actMany: () => playCrowd(many).length,
    simulateFew: inSimulation(few),
    simulateMany: inSimulation(many),
  },
  { rounds: 3, byCpu: true },
);
report("act, with 3,000 reactors in the state ÷ 300", ratio(crowded.actFew, crowded.actMany));
report("simulate, with the same", ratio(crowded.simulateFew, crowded.simulateMany), { atMost: AT_MOST });

function playoutOfBlocks(size: number): Contestant {
  const opening = unwrap(start(blocks, { seats: 2, seed: "bench", options: { size } })).match;
  const random = createRandom("bench");
  return () => {
    const world = simulate(blocks, opening);
    let actions = 0;
    for (; !world.match.outcome; actions++) world.apply(world.randomAction(random));
    return actions;
  };
}

const grids = await race({ small: playoutOfBlocks(10), large: playoutOfBlocks(50) }, { warmMs: 2000, byCpu: true });
report("a simulated action of Blocks, 50×50 ÷ 10×10", ratio(grids.small, grids.large), { atMost: 2 });
