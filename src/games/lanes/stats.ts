import { rulebook } from "knockon";
import { type Aura, kitFor } from "knockon/kit";
import { factsOf } from "./cards.ts";
import type { Drone, Field } from "./state.ts";

// These read only the field, so a board can call them on a view.
const kit = kitFor(rulebook<Field>());

type Stat = "attack" | "speed";

/** Whether a drone has an aura that changes this stat of another. */
function reaches(source: Drone, target: Drone, stat: Stat): boolean {
  if (source.lane !== target.lane || source.id === target.id) return false;
  const { aura } = factsOf(source.card);
  return aura?.stat === stat && (aura.side === "friend") === (source.owner === target.owner);
}

function aurasOn(stat: Stat): Aura<Field, Drone, number>[] {
  const neighbours = kit.aura({
    sources(field, drone: Drone) {
      const sources: Drone[] = [];
      for (const other of field.drones) if (reaches(other, drone, stat)) sources.push(other);
      return sources;
    },
    change: (value: number, source) => Math.max(0, value + (factsOf(source.card).aura?.amount ?? 0)),
  });
  const boosts = kit.aura({
    sources: ({ boosts }, drone: Drone) =>
      boosts.length === 0 ? boosts : boosts.filter((boost) => boost.drones.includes(drone.id)),
    change: (value: number, boost) => value + boost[stat],
  });
  return [boosts, neighbours];
}

export const attackOf = kit.derived((_field, drone: Drone) => drone.attack, aurasOn("attack"));

export const speedOf = kit.derived((_field, drone: Drone) => factsOf(drone.card).speed, aurasOn("speed"));
