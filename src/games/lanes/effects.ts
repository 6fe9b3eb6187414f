// Interprets the effects in the card data: whom each reaches, and what it does.

import type { Seat } from "knockon";
import type { Effect, Need, Reach } from "./card.ts";
import { type CardId, TOKEN } from "./cards.ts";
import { damageDrone, damageShip, deploy, draw, gainEnergy, move } from "./changes.ts";
import { about, hasRoom, newPiece, opponentOf } from "./field.ts";
import { type Ctx, type Drone, LIMITS, type State } from "./state.ts";

/** Where a card's effects take place. */
export interface EffectContext {
  card: CardId;
  owner: Seat;
  /** The id of the piece that has the effects or, for a tactic, of its card. */
  self: string;
  lane: number | null;
  target?: unknown;
  culprit?: unknown;
}

/** For "weakestEnemyHere", every enemy here is in reach, and `reached` takes one of them. */
function isInReach({ id, owner, lane }: Drone, reach: Reach, where: EffectContext): boolean {
  if (reach === "self") return id === where.self;
  if (reach === "target") return id === where.target;
  if (reach === "culprit") return id === where.culprit;
  return reach === "friends" ? owner === where.owner : owner !== where.owner && lane === where.lane;
}

const weaker = (a: Drone, b: Drone): Drone => (b.hull + b.shield < a.hull + a.shield ? b : a);

function reached(state: State, reach: Reach, where: EffectContext): Drone[] {
  const drones = state.drones.filter((drone) => isInReach(drone, reach, where));
  return reach === "weakestEnemyHere" && drones.length > 1 ? [drones.reduce(weaker)] : drones;
}

/** A card is not played, and an ability does not fire, unless its first effect has something to work on. */
export function isMet(state: State, need: Need, where: EffectContext): boolean {
  if (need === "nothing") return true;
  if (need === "room") return where.lane !== null && hasRoom(state, where.owner, where.lane);
  if (need === "hand") return state.hands[where.owner].length < LIMITS.hand;
  for (const drone of state.drones) if (isInReach(drone, need, where)) return true;
  return false;
}

export function applyEffects(state: State, effects: readonly Effect[], where: EffectContext, ctx: Ctx): void {
  for (const effect of effects) apply(state, effect, where, ctx);
}

function apply(state: State, effect: Effect, where: EffectContext, ctx: Ctx): void {
  const { card, owner, self, lane } = where;
  switch (effect.do) {
    case "draw":
      draw(state, owner, effect.amount, ctx);
      break;
    case "gainEnergy":
      gainEnergy(state, owner, effect.amount, ctx);
      break;
    case "repairShip": {
      const amount = Math.min(effect.amount, LIMITS.hull - state.ships[owner].hull);
      state.ships[owner].hull += amount;
      if (amount > 0) ctx.emit({ type: "repaired", seat: owner, amount });
      break;
    }
    case "launch":
      for (let i = 0; i < effect.amount; i++)
        if (lane !== null && hasRoom(state, owner, lane)) deploy(state, TOKEN, owner, lane, ctx);
      break;
    case "damage":
      if (effect.to === "ownShip") damageShip(state, owner, effect.amount, self, ctx);
      else if (effect.to === "enemyShip") damageShip(state, opponentOf(owner), effect.amount, self, ctx);
      else for (const drone of reached(state, effect.to, where)) damageDrone(drone, effect.amount, self, ctx);
      break;
    case "destroy":
      for (const drone of reached(state, effect.to, where)) drone.hull = 0;
      break;
    case "ready":
    case "exhaust":
      for (const drone of reached(state, effect.to, where)) {
        drone.ready = effect.do === "ready";
        ctx.emit(about(drone.ready ? "readied" : "exhausted", drone));
      }
      break;
    case "pull":
      for (const drone of reached(state, effect.to, where)) if (lane !== null) move(drone, lane, ctx);
      break;
    case "grow":
      for (const drone of reached(state, effect.to, where)) {
        drone.attack += effect.amount;
        ctx.emit(about("strengthened", drone));
      }
      break;
    case "boost": {
      const { attack, speed } = effect;
      const drones = reached(state, effect.to, where);
      const ids = drones.map(({ id }) => id);
      state.boosts.push(Object.assign(newPiece(state, card, owner), { card, left: 1, drones: ids, attack, speed }));
      for (const drone of drones) ctx.emit(about("strengthened", drone));
      break;
    }
  }
}
