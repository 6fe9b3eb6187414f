// The state and the events of Lanes, and its rulebook.
import { type Context, rulebook, type Seat } from "knockon";
import { type Countdown, kitFor } from "knockon/kit";
import type { CardId, DeckId, DroneId } from "./cards.ts";

export const LIMITS = { dronesInLane: 4, hand: 10, hull: 20, energy: 8, rounds: 15 } as const;

/** Anything on the field. It gets its id as it enters play, so an id tells nothing of a deck's order. */
export interface Piece {
  id: string;
  card: CardId;
  owner: Seat;
  /** Older pieces react first. */
  position: number;
}

export interface Drone extends Piece {
  card: DroneId;
  lane: number;
  /** Before auras and boosts. */
  attack: number;
  hull: number;
  shield: number;
  ready: boolean;
}

export interface Mine extends Piece {
  lane: number;
}

/** A tactic whose effects are still to come. */
export interface Fuse extends Piece, Pick<Countdown, "left"> {
  lane: number | null;
}

/** More attack and speed for some drones, until the round ends. */
export interface Boost extends Piece, Pick<Countdown, "left"> {
  drones: string[];
  attack: number;
  speed: number;
}

interface Ship {
  id: string;
  deck: DeckId;
  hull: number;
  energy: number;
}

/** The pieces in play, which everybody sees. */
export interface Field {
  drones: Drone[];
  mines: Mine[];
  fuses: Fuse[];
  boosts: Boost[];
}

export interface State extends Field {
  round: number;
  /** Whether the last action was a pass, so that another ends the round. */
  passed: boolean;
  /** Set by the option of that name: the seats lead the rounds by turns. */
  fair?: true;
  /** How many pieces have entered play. */
  pieces: number;
  // By seat. A card in a zone is only its id: two copies cannot be told apart.
  ships: Ship[];
  decks: CardId[][];
  hands: CardId[][];
  discards: CardId[][];
}

/** An event about one piece: its owner, its id and its lane. */
export type About = {
  seat: Seat;
  subject: string;
  lane: number;
};

export type Event =
  | { type: "roundStarted" | "roundEnded"; round: number }
  | { type: "passed"; seat: Seat }
  | { type: "cardsDrawn"; seat: Seat; count: number; cards: CardId[] }
  | { type: "cardPlayed"; seat: Seat; card: CardId }
  | { type: "energyGained" | "repaired"; seat: Seat; amount: number }
  | ({ type: "deployed" | "laneEntered" | "laneLeft" | "mineLaid" | "mineSpent" } & About)
  | ({ type: "readied" | "exhausted" | "strengthened" | "shipTargeted" | "intercepted" } & About)
  | ({ type: "moved"; from: number } & About)
  | ({ type: "attacked"; target: string } & About)
  /** A ship is in no lane. */
  | { type: "damaged"; seat: Seat; subject: string; lane: number | null; amount: number; source: string }
  | { type: "prevented"; subject: string; amount: number; source: string }
  /** All of one seat's drones that died in a step. */
  | { type: "destroyed"; seat: Seat; drones: Drone[] };

export type Ctx = Context<Event>;

export const rules = rulebook<State, Event>();
export const kit = kitFor(rules);
