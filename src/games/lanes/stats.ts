import { rulebook } from "knockon";
import { type Aura, kitFor } from "knockon/kit";
import { CARD_IDS, CARDS, type DroneId, factsOf, isDrone } from "./cards.ts";
import type { Drone, Field } from "./state.ts";

// These read only the field, so a board can call them on a view.
const kit = kitFor(rulebook<Field>());

type Stat = "attack" | "speed";

const NONE: readonly never[] = [];

/** The aura of one card, if it changes this stat. */
function auraOf(card: DroneId, stat: Stat): Aura<Field, Drone, number>[] {
  const { aura } = CARDS[card];
  if (aura?.stat !== stat) return [];
  const { amount, side } = aura;
  const neighbours = kit.aura({
    sources({ drones }, { id, lane, owner }: Drone) {
      let sources: readonly Drone[] = NONE;
      for (const other of drones) {
        if (other.card !== card || other.lane !== lane || other.id === id) continue;
        if ((other.owner === owner) === (side === "friend")) sources = [...sources, other];
      }
      return sources;
    },
    change: (value: number) => Math.max(0, value + amount),
  });
  return [neighbours];
}

function aurasOn(stat: Stat): Aura<Field, Drone, number>[] {
  const boosts = kit.aura({
    sources: ({ boosts }, drone: Drone) =>
      boosts.length === 0 ? boosts : boosts.filter((boost) => boost.drones.includes(drone.id)),
    change: (value: number, boost) => value + boost[stat],
  });
  return [boosts, ...CARD_IDS.filter(isDrone).flatMap((card) => auraOf(card, stat))];
}

export const attackOf = kit.derived((_field, drone: Drone) => drone.attack, aurasOn("attack"));

export const speedOf = kit.derived((_field, drone: Drone) => factsOf(drone.card).speed, aurasOn("speed"));
