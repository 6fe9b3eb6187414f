import { BASTION } from "./bastion.ts";
import { type Card, type Need, needOf, type TacticCard } from "./card.ts";
import { SWARM } from "./swarm.ts";

const ALL = { ...SWARM, ...BASTION };

export type CardId = keyof typeof ALL;

export type DroneId = { [Id in CardId]: (typeof ALL)[Id]["kind"] extends "drone" ? Id : never }[CardId];

export const CARDS: { readonly [Id in CardId]: Extract<Card, { kind: (typeof ALL)[Id]["kind"] }> } = ALL;

export const CARD_IDS = Object.keys(CARDS) as CardId[];

/** The fields of a card that a playout reads most. Each card has all of them, so that V8 meets one shape of object. */
export interface CardFacts extends Pick<Card, "kind" | "cost"> {
  readonly id: CardId;
  /** Another card in the same slot of the table. */
  readonly next: CardFacts | undefined;
  /** 0 unless it is a drone. */
  readonly attack: number;
  readonly hull: number;
  readonly shield: number;
  readonly speed: number;
  /** Only a tactic has these. */
  readonly aim: TacticCard["aim"];
  readonly delay: number;
  readonly effects: TacticCard["effects"];
  /** What must be there for it to be played. */
  readonly need: Need;
}

function gatherFacts(id: CardId, next: CardFacts | undefined): CardFacts {
  const card: Card = CARDS[id];
  const { attack = 0, hull = 0, shield = 0, speed = 0 } = card.kind === "drone" ? card : {};
  const { aim, delay = 0, effects = [] } = card.kind === "tactic" ? card : {};
  const first = delay > 0 || effects.length === 0 ? "nothing" : needOf(effects[0]);
  // Only a drone that is there can be aimed at.
  const need = first === "target" ? "nothing" : first;
  return { id, next, kind: card.kind, cost: card.cost, attack, hull, shield, speed, aim, delay, effects, need };
}

// A playout asks for each card in hand at every turn. A few letters tell the cards apart in a third of the time of a Map.
const SLOTS = 128;
const slotOf = (id: CardId): number => (id.charCodeAt(0) + 11 * id.charCodeAt(2) + 23 * id.length) % SLOTS;

const FACTS: CardFacts[] = [];
for (const id of CARD_IDS) FACTS[slotOf(id)] = gatherFacts(id, FACTS[slotOf(id)]);

export function factsOf(card: CardId): CardFacts {
  let facts = FACTS[slotOf(card)];
  while (facts.id !== card) facts = facts.next as CardFacts;
  return facts;
}

/** The drone that `launch` makes. It is in no deck, and leaves no card behind. */
export const TOKEN = "gnat";

export const isDrone = (card: CardId): card is DroneId => CARDS[card].kind === "drone";

export type DeckId = "swarm" | "bastion";

const copies = (count: number, ...cards: CardId[]): CardId[] => cards.flatMap((card) => Array(count).fill(card));

export const DECKS: Readonly<Record<DeckId, readonly CardId[]>> = {
  swarm: [
    ...copies(2, "dart", "firefly", "hornet", "skimmer", "pod", "beacon", "lancer", "raider", "zap", "scramble"),
    ...copies(2, "scavenger"),
    ...copies(1, "sapper", "hive", "queen", "salvage", "overdrive", "encore", "frenzy", "limpet"),
  ],
  bastion: [
    ...copies(2, "sentry", "echo", "thorn", "jammer", "phantom", "warden", "railgun", "resupply", "tripwire"),
    ...copies(1, "dynamo", "bulwark", "coil", "turret", "titan"),
    ...copies(1, "surge", "tractor", "patch", "barrage", "torpedo", "flak", "cluster"),
  ],
};
