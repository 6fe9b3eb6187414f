// The form of the card data. swarm.ts and bastion.ts hold the cards.

/** Whom an effect reaches, as seen from the card that has it. "Here" is its lane, or the lane that it was aimed at. */
export type Reach =
  | "self"
  /** The drone that a tactic was aimed at, or that the event is about. */
  | "target"
  /** The drone that caused the event. */
  | "culprit"
  | "friends"
  | "enemiesHere"
  /** The one with the least hull and shield; among equals, the oldest. */
  | "weakestEnemyHere";

/** All that a card can do. */
export type Effect =
  | { do: "damage"; amount: number; to: Reach | "ownShip" | "enemyShip" }
  | { do: "destroy" | "ready" | "exhaust" | "pull"; to: Reach }
  | { do: "grow"; amount: number; to: Reach }
  | { do: "boost"; attack: number; speed: number; to: Reach }
  | { do: "draw" | "gainEnergy" | "repairShip" | "launch"; amount: number };

/** What an effect must have to work on: room in its lane or in the hand, a drone within a reach, or nothing. */
export type Need = "room" | "hand" | Reach | "nothing";

export function needOf(effect: Effect): Need {
  if (effect.do === "launch") return "room";
  if (effect.do === "draw") return "hand";
  return !("to" in effect) || effect.to === "ownShip" || effect.to === "enemyShip" ? "nothing" : effect.to;
}

export interface Ability {
  on:
    | "cardsDrawn"
    | "cardPlayed"
    | "energyGained"
    | "deployed"
    | "moved"
    | "laneEntered"
    | "laneLeft"
    | "attacked"
    | "damaged"
    | "destroyed"
    | "roundStarted";
  /** Whose event it must be: this piece's, another of its side's, or the other side's. By default anybody's. */
  whose?: "self" | "friend" | "enemy";
  /** The event must be in this piece's lane. */
  here?: boolean;
  onceARound?: boolean;
  optional?: boolean;
  effects: readonly Effect[];
  /** Follows the card's name in the log. */
  log: string;
}

interface Face {
  name: string;
  cost: number;
  text: string;
}

export interface DroneCard extends Face {
  kind: "drone";
  attack: number;
  hull: number;
  shield: number;
  speed: number;
  ability?: Ability;
  /** Changes the other drones of one side in its lane. */
  aura?: { stat: "attack" | "speed"; amount: number; side: "friend" | "enemy" };
  /** Lessens damage to itself, or to the other drones of its side in its lane. */
  ward?: { amount: number | "all"; whose: "self" | "friend"; onceARound?: boolean };
}

export interface TacticCard extends Face {
  kind: "tactic";
  /** What its player chooses. */
  aim?: "lane" | "friend" | "enemy" | "enemyAndNextLane";
  /** The effects wait until this many rounds have started. */
  delay?: number;
  effects: readonly Effect[];
}

/** It lies in a lane until its ability has fired once. */
interface MineCard extends Face {
  kind: "mine";
  ability: Ability;
}

export type Card = DroneCard | TacticCard | MineCard;
