import type { Seat } from "knockon";
import { drawCards } from "knockon/kit";
import { type DroneId, factsOf } from "./cards.ts";
import { about, newPiece } from "./field.ts";
import { type Ctx, type Drone, LIMITS, type State } from "./state.ts";

// Actions and cards change the state through these, so that each change is always told by the same events.

export function draw(state: State, seat: Seat, count: number, ctx: Ctx): void {
  const hand = state.hands[seat];
  const refill = { pile: state.discards[seat], random: ctx.random };
  const cards = drawCards(state.decks[seat], hand, Math.min(count, LIMITS.hand - hand.length), refill);
  if (cards.length > 0) ctx.emit({ type: "cardsDrawn", seat, count: cards.length, cards });
}

export function gainEnergy(state: State, seat: Seat, amount: number, ctx: Ctx): void {
  state.ships[seat].energy += amount;
  ctx.emit({ type: "energyGained", seat, amount });
}

export function deploy(state: State, card: DroneId, seat: Seat, lane: number, ctx: Ctx): void {
  const { id, owner, position } = newPiece(state, card, seat);
  const { attack, hull, shield } = factsOf(card);
  const drone: Drone = { id, card, owner, position, lane, attack, hull, shield, ready: true };
  state.drones.push(drone);
  ctx.emit(about("deployed", drone));
  ctx.emit(about("laneEntered", drone));
}

export function move(drone: Drone, lane: number, ctx: Ctx): void {
  const from = drone.lane;
  ctx.emit(about("laneLeft", drone));
  drone.lane = lane;
  ctx.emit({ type: "moved", from, seat: drone.owner, subject: drone.id, source: drone.id, lane });
  ctx.emit(about("laneEntered", drone));
}

/** A drone with no hull left stays until the step closes: see `clearWrecks`. */
export function damageDrone(drone: Drone, amount: number, source: string, ctx: Ctx): void {
  const hit = ctx.propose({ type: "damaged", seat: drone.owner, subject: drone.id, lane: drone.lane, amount, source });
  if (hit === null) return;
  const absorbed = Math.min(drone.shield, hit.amount);
  drone.shield -= absorbed;
  drone.hull = Math.max(0, drone.hull - (hit.amount - absorbed));
  ctx.emit(hit);
}

export function damageShip(state: State, seat: Seat, amount: number, source: string, ctx: Ctx): void {
  const ship = state.ships[seat];
  ship.hull = Math.max(0, ship.hull - amount);
  ctx.emit({ type: "damaged", seat, subject: ship.id, lane: null, amount, source });
}
