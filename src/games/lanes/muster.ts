// Sorts the drones for one seat's lists of actions, which a playout makes at every turn. Tuned for V8;
// test/games/listings.test.ts has plain twins of those lists.
import type { Seat } from "knockon";
import { type Drone, LIMITS } from "./state.ts";

/** A set of drones, with a bit for each place in `drones`. The lanes hold 24 at most. */
export type DroneSet = number;

/** The place of a set's oldest drone. */
export const firstOf = (set: DroneSet): number => 31 - Math.clz32(set & -set);

export const withoutFirst = (set: DroneSet): DroneSet => set & (set - 1);

export function sizeOf(set: DroneSet): number {
  const twos = set - ((set >> 1) & 0x555555);
  const fours = (twos & 0x333333) + ((twos >> 2) & 0x333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f, 0x01010100) >> 24;
}

export interface Muster {
  /** The seat's drones, and those of them that are ready. */
  readonly own: DroneSet;
  readonly ready: DroneSet;
  /** The drones of both seats in the middle lane, and in the right one. */
  readonly middle: DroneSet;
  readonly right: DroneSet;
}

/** One pass, in which comparisons become numbers, since the processor would often guess an `if` wrong. */
export function muster(drones: readonly Drone[], seat: Seat): Muster {
  let own = 0;
  let ready = 0;
  let middle = 0;
  let right = 0;
  for (let i = 0; i < drones.length; i++) {
    const drone = drones[i];
    own |= Number(drone.owner === seat) << i;
    ready |= Number(drone.ready === true) << i;
    middle |= (drone.lane & 1) << i;
    right |= (drone.lane >> 1) << i;
  }
  return { own, ready: ready & own, middle, right };
}

/** Those of a set that are in a lane. */
export const inLane = ({ middle, right }: Muster, set: DroneSet, lane: number): DroneSet =>
  set & (middle ^ ((lane & 1) - 1)) & (right ^ ((lane >> 1) - 1));

export const hasRoomIn = (sets: Muster, lane: number): boolean =>
  sizeOf(inLane(sets, sets.own, lane)) < LIMITS.dronesInLane;
