import type { Seat } from "knockon";
import type { Effect, Reach } from "./card.ts";
import { type CardId, TOKEN } from "./cards.ts";
import { damageDrone, damageShip, deploy, draw, gainEnergy, move } from "./changes.ts";
import { about, dronesIn, hasRoom, newPiece, opponentOf } from "./field.ts";
import { type Ctx, type Drone, LIMITS, type State } from "./state.ts";

/** Where a card's effects take place. */
export interface Scene {
  card: CardId;
  owner: Seat;
  /** The id of the piece that has the effects or, for a tactic, of its card. */
  self: string;
  lane: number | null;
  target?: unknown;
  culprit?: unknown;
}

function reached(state: State, reach: Reach, scene: Scene): Drone[] {
  if (reach === "friends") return state.drones.filter((drone) => drone.owner === scene.owner);
  if (reach === "self" || reach === "target" || reach === "culprit") {
    const id = scene[reach];
    return state.drones.filter((drone) => drone.id === id);
  }
  const enemies = dronesIn(state, opponentOf(scene.owner), scene.lane);
  if (reach === "enemiesHere") return enemies;
  return enemies.sort((a, b) => a.hull + a.shield - (b.hull + b.shield)).slice(0, 1);
}

/** Whether an effect has anything to work on. A card is not played, and an ability does not fire, in vain. */
export function canApply(state: State, effect: Effect, scene: Scene): boolean {
  if (effect.do === "launch") return scene.lane !== null && hasRoom(state, scene.owner, scene.lane);
  if (effect.do === "draw") return state.hands[scene.owner].length < LIMITS.hand;
  if (!("to" in effect) || effect.to === "ownShip" || effect.to === "enemyShip") return true;
  return reached(state, effect.to, scene).length > 0;
}

export function applyEffects(state: State, effects: readonly Effect[], scene: Scene, ctx: Ctx): void {
  for (const effect of effects) apply(state, effect, scene, ctx);
}

function apply(state: State, effect: Effect, scene: Scene, ctx: Ctx): void {
  const { card, owner, self, lane } = scene;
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
      else for (const drone of reached(state, effect.to, scene)) damageDrone(drone, effect.amount, self, ctx);
      break;
    case "destroy":
      for (const drone of reached(state, effect.to, scene)) drone.hull = 0;
      break;
    case "ready":
    case "exhaust":
      for (const drone of reached(state, effect.to, scene)) {
        drone.ready = effect.do === "ready";
        ctx.emit(about(drone.ready ? "readied" : "exhausted", drone));
      }
      break;
    case "pull":
      for (const drone of reached(state, effect.to, scene)) if (lane !== null) move(drone, lane, ctx);
      break;
    case "grow":
      for (const drone of reached(state, effect.to, scene)) {
        drone.attack += effect.amount;
        ctx.emit(about("strengthened", drone));
      }
      break;
    case "boost": {
      const { attack, speed } = effect;
      const drones = reached(state, effect.to, scene);
      const ids = drones.map(({ id }) => id);
      state.boosts.push({ ...newPiece(state, card, owner), card, left: 1, drones: ids, attack, speed });
      for (const drone of drones) ctx.emit(about("strengthened", drone));
      break;
    }
  }
}
