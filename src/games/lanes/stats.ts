import { rulebook } from "knockon";
import { type Aura, kitFor } from "knockon/kit";
import { CARDS } from "./cards.ts";
import type { Drone, Field } from "./state.ts";

// These read only the field, so a board can call them on a view.
const kit = kitFor(rulebook<Field>());

function aurasOn(stat: "attack" | "speed"): Aura<Field, Drone, number>[] {
  const neighbours = kit.aura({
    sources: (field, drone: Drone) =>
      field.drones.filter((other) => {
        if (other.lane !== drone.lane || other.id === drone.id) return false;
        const { aura } = CARDS[other.card];
        return aura?.stat === stat && (aura.side === "friend") === (other.owner === drone.owner);
      }),
    change: (value: number, source) => Math.max(0, value + (CARDS[source.card].aura?.amount ?? 0)),
  });
  const boosts = kit.aura({
    sources: (field, drone: Drone) => field.boosts.filter((boost) => boost.drones.includes(drone.id)),
    change: (value: number, boost) => value + boost[stat],
  });
  return [boosts, neighbours];
}

export const attackOf = kit.derived((_field, drone: Drone) => drone.attack, aurasOn("attack"));

export const speedOf = kit.derived((_field, drone: Drone) => CARDS[drone.card].speed, aurasOn("speed"));
