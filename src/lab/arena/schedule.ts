// Decides the seed, the options and the seating of each match of a run.
import { createRandom } from "knockon";
import { type Variant, variantsOf } from "../variants.ts";
import type { Plan } from "./plan.ts";

/** Who plays one match, and with what. */
export interface Fixture {
  /** The matches of a set share their seed and their options, and each of its bots has each seat once. */
  readonly set: number;
  readonly seed: string;
  /** A place in `Schedule.variants`. */
  readonly variant: number;
  /** For each seat, a place in the plan's bots. */
  readonly lineup: readonly number[];
}

function choose(n: number, k: number): number {
  let ways = 1;
  for (let i = 1; i <= k; i++) ways = Math.round((ways * (n - k + i)) / i);
  return ways;
}

/** Above this many ways to pick a set's bots, no run would get through them, so they are drawn at random. */
const MAX_GROUPS = 5000;

/** Gives any match's fixture from its number alone, so that it does not matter who plays it or when. */
export class Schedule {
  /** How many matches make a set. */
  readonly size: number;
  readonly variants: readonly Variant[];
  private readonly plan: Plan;
  // Both are shuffled, so that a run that stops midway has favoured no bot and no value.
  private readonly groups: readonly (readonly number[])[] | null;
  private readonly order: readonly number[];

  constructor(plan: Plan) {
    const bots = plan.bots.length;
    const random = createRandom(`${plan.seed} schedule`);
    this.plan = plan;
    // Without rivals, bots are compared by each playing the same seed.
    this.size = plan.cooperative ? bots : Math.min(bots, plan.seats);
    this.variants = variantsOf(plan, plan.seats);
    this.order = random.shuffle(this.variants.map((_, place) => place));
    this.groups = choose(bots, this.size) > MAX_GROUPS ? null : random.shuffle(groupsOf(bots, this.size));
  }

  fixture(number: number): Fixture {
    const { plan, size, groups, order } = this;
    const set = Math.floor(number / size);
    const seed = `${plan.seed}/${set}`;
    let group = groups ? groups[set % groups.length] : plan.bots.map((_, place) => place);
    // Rotating keeps a bot's neighbours, so they change from set to set.
    if (group.length > 2) group = createRandom(`${seed} seats`).shuffle([...group]);
    return {
      set,
      seed,
      variant: order[Math.floor(set / (groups?.length ?? 1)) % order.length],
      lineup: Array.from({ length: plan.seats }, (_, seat) => group[((plan.cooperative ? 0 : seat) + number) % size]),
    };
  }
}

/** Every way to pick `size` of the numbers below `count`. */
function groupsOf(count: number, size: number): number[][] {
  if (size === 0) return [[]];
  if (count < size) return [];
  return [...groupsOf(count - 1, size), ...groupsOf(count - 1, size - 1).map((group) => [...group, count - 1])];
}
