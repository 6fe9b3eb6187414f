import type { Id, Seat } from "knockon";
import { LANES_CARDS, LANES_LIMITS } from "knockon/games";
import type { Wording } from "knockon/react";
import type { SeenEvent, SeenStep, View } from "./types.ts";

export const DECK_NAMES = { swarm: "Swarm", bastion: "Bastion" };

export const rules = [
  `Bring the enemy ship from ${LANES_LIMITS.hull} hull to 0. After round ${LANES_LIMITS.rounds}, the healthier ship wins.`,
  "Take turns, one action each: spend energy on a card, or use a ready drone to attack or to move to the next lane. That exhausts it.",
  "A drone attacks an enemy in its own lane, or the ship. Shields take damage before hull. A lane holds four drones a side.",
  "When your ship is attacked, a ready drone in that lane may intercept if it is at least as fast. It takes the blow, and stays ready.",
  "Two passes in a row end the round, and the first of the two leads the next. Drones are readied, shields refill, and you draw a card and get more energy than before.",
  "Point at or tap anything to read it. In one chain of effects, an ability answers each cause only once.",
];

export function describeSeat({ ships }: View, seat: Seat): string {
  return `${DECK_NAMES[ships[seat].deck]} · ${ships[seat].hull} hull`;
}

/** The step's label, and then what came of it. */
export function describeStep(step: SeenStep, { before, seatName }: Wording<View>): string | undefined {
  if (!before) return undefined;
  const drones = [...before.drones, ...step.stateAfter.drones];
  const nameOf = (id: string): string => {
    const drone = drones.find((other) => other.id === id);
    return drone ? LANES_CARDS[drone.card].name : "the ship";
  };
  // The label of an attack names its target already.
  const isAttack = step.events.some(({ type }) => type === "attacked");
  const result = (event: SeenEvent): string[] => {
    if (event.type === "damaged") return [`${event.amount} damage${isAttack ? "" : ` to ${nameOf(event.subject)}`}`];
    if (event.type === "prevented") return [`${nameOf(event.source)} prevents ${event.amount}`];
    if (event.type === "destroyed") return event.drones.map(({ id }) => `${nameOf(id)} destroyed`);
    if (event.type === "repaired") return [`${event.amount} hull repaired`];
    if (event.type === "cardsDrawn" && step.type === "action") return [`${event.count} drawn`];
    return [];
  };
  const all = step.events.flatMap(result);
  const results = [...new Set(all)].map((text) => {
    const times = all.filter((other) => other === text).length;
    return times > 1 ? `${text} ×${times}` : text;
  });
  const who = step.seat === undefined ? "" : `${seatName(step.seat)}: `;
  return `${who}${step.label}${results.length > 0 ? ` (${results.join(", ")})` : ""}`;
}

export function piecesOf({ reactor, events }: SeenStep): Id[] {
  return reactor === undefined ? events.flatMap((event) => ("subject" in event ? event.subject : [])) : [reactor];
}
