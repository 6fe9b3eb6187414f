import { type Aura, rulebook } from "knockon";
import { CARDS } from "./cards.ts";
import type { Drone, Field } from "./state.ts";

// These read only the field, so a board can call them on a view.
const rules = rulebook<Field>();

function aurasOn(stat: "attack" | "speed"): Aura<Field, Drone, number>[] {
  const neighbours = rules.aura({
    sources: (field, drone: Drone) =>
      field.drones.filter((other) => {
        if (other.lane !== drone.lane || other.id === drone.id) return false;
        const { aura } = CARDS[other.card];
        return aura?.stat === stat && (aura.side === "friend") === (other.owner === drone.owner);
      }),
    change: (value: number, source) => Math.max(0, value + (CARDS[source.card].aura?.amount ?? 0)),
  });
  const boosts = rules.aura({
    sources: (field, drone: Drone) => field.boosts.filter((boost) => boost.drones.includes(drone.id)),
    change: (value: number, boost) => value + boost[stat],
  });
  return [boosts, neighbours];
}

export const attackOf = rules.derived((_field, drone: Drone) => drone.attack, aurasOn("attack"));

export const speedOf = rules.derived((_field, drone: Drone) => CARDS[drone.card].speed, aurasOn("speed"));
