import { type Id, RESIGN, type Seat } from "knockon";
import { LANES_CARDS, LANES_LIMITS, type LanesCardId, lanesAttack, lanesSpeed } from "knockon/games";
import type { Wording } from "knockon/react";
import type { SeenEvent, SeenStep, View } from "./types.ts";

export const DECK_NAMES = { swarm: "Swarm", bastion: "Bastion" };

export const rules = [
  `Bring the enemy ship to 0 hull. After round ${LANES_LIMITS.rounds}, the healthier ship wins.`,
  "Take turns, one action each: spend energy on a card, or use a ready drone to attack or to move to the next lane. That exhausts it.",
  "A drone attacks an enemy in its own lane, or the ship. Shields take damage before hull. A lane holds four drones a side.",
  "When your ship is attacked, a ready drone in that lane may intercept if it is at least as fast. It takes the blow, and stays ready.",
  "Two passes in a row end the round, and the first of the two leads the next. Drones are readied, shields refill, and you draw a card and get more energy than before.",
  "With Fair start, the seats lead the rounds by turns, whoever passed first, and Swarm begins with two more cards and two less hull.",
  "Point at or tap anything to read it. In one chain of effects, an ability answers each cause only once.",
];

export function describeSeat({ ships }: View, seat: Seat): string {
  return `${DECK_NAMES[ships[seat].deck]} · ${ships[seat].hull} hull`;
}

/** What a step was, without what came of it. It says whose ship is meant, and words a yes or no as a decision. */
export function titleOf(step: SeenStep, seatName: (seat: Seat) => string): string {
  const { action, seat, label, rule, events } = step;
  if (action?.type === RESIGN.type) return `${seatName(seat as Seat)} is out of the match`;
  if (action?.type === "@may") {
    const name = LANES_CARDS[rule as LanesCardId].name;
    return `${seatName(seat as Seat)} ${action.input ? "uses" : "does not use"} ${name}`;
  }
  const hit = events.find((event) => event.type === "damaged" && event.lane === null);
  const target = seat === undefined ? hit && "seat" in hit && hit.seat : 1 - seat;
  const text = typeof target === "number" ? label.replace("the ship", () => `${seatName(target)}'s ship`) : label;
  return seat === undefined ? text : `${seatName(seat)}: ${text}`;
}

/** The step's title, and then what came of it. */
export function describeStep(step: SeenStep, { before, seatName }: Wording<View>): string | undefined {
  if (!before) return undefined;
  const { events, stateAfter: after, action } = step;
  const title = titleOf(step, seatName);
  const droneIn = (view: View, id: string) => view.drones.find((drone) => drone.id === id);
  const nameOf = (id: string): string => {
    const drone = droneIn(before, id) ?? droneIn(after, id);
    return drone ? LANES_CARDS[drone.card].name : `${seatName(after.ships.findIndex((ship) => ship.id === id))}'s ship`;
  };

  function gainsOf(id: string): string[] {
    const [was, now] = [droneIn(before as View, id), droneIn(after, id)];
    if (!was || !now) return [];
    const gains = Object.entries({ attack: lanesAttack, speed: lanesSpeed }).flatMap(([stat, read]) => {
      const gain = read(after, now) - read(before as View, was);
      return gain > 0 ? `+${gain} ${stat}` : [];
    });
    return gains.length > 0 ? [`${nameOf(id)} ${gains.join(" and ")}`] : [];
  }

  function resultsOf(event: SeenEvent): string[] {
    switch (event.type) {
      case "damaged":
        // The title of an attack names its target already.
        return [`${event.amount} damage${action?.type === "attack" ? "" : ` to ${nameOf(event.subject)}`}`];
      case "prevented":
        return [`${nameOf(event.source)} prevents ${event.amount}`];
      case "destroyed":
        return event.drones.map(({ card }) => `${LANES_CARDS[card].name} destroyed`);
      case "repaired":
        return [`${event.amount} hull repaired`];
      case "cardsDrawn":
        return [`${seatName(event.seat)} draws ${event.count}`];
      case "energyGained":
        return [`${seatName(event.seat)} gets ${event.amount} energy`];
      case "deployed":
        return action?.type === "deploy" ? [] : [`${nameOf(event.subject)} launched`];
      case "strengthened":
        return gainsOf(event.subject);
      case "readied":
      case "exhausted":
        return [`${nameOf(event.subject)} ${event.type}`];
      default:
        return [];
    }
  }

  const all = events.flatMap(resultsOf);
  const results = [...new Set(all)].map((text) => {
    const times = all.filter((other) => other === text).length;
    return times > 1 ? `${text} ×${times}` : text;
  });
  return results.length > 0 ? `${title} (${results.join(", ")})` : title;
}

export function piecesOf({ reactor, events }: SeenStep): Id[] {
  return reactor === undefined ? events.flatMap((event) => ("subject" in event ? event.subject : [])) : [reactor];
}
