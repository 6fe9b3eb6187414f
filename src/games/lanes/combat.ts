import { damageDrone, damageShip, move as moveDrone } from "./changes.ts";
import { about, getDrone, laneName, nameOf, opponentOf } from "./field.ts";
import { firstOf, hasRoomIn, inLane, muster, sizeOf, withoutFirst } from "./muster.ts";
import { type Ctx, type Drone, rules, type State } from "./state.ts";
import { attackOf, speedOf } from "./stats.ts";

const NONE: readonly never[] = [];

/** Spends a drone's action and its seat's turn. */
function exhaust(state: State, id: string, ctx: Ctx): Drone {
  const drone = getDrone(state, id);
  drone.ready = false;
  state.passed = false;
  ctx.endTurn();
  return drone;
}

export const move = rules.action({
  public: true,
  choices({ drones }, seat) {
    const sets = muster(drones, seat);
    if (sets.ready === 0) return NONE;
    const inLeft = inLane(sets, sets.ready, 0);
    const inMiddle = inLane(sets, sets.ready, 1);
    const inRight = inLane(sets, sets.ready, 2);
    const roomInMiddle = hasRoomIn(sets, 1);
    const goLeft = (hasRoomIn(sets, 0) ? inMiddle : 0) | (roomInMiddle ? inRight : 0);
    const goRight = (roomInMiddle ? inLeft : 0) | (hasRoomIn(sets, 2) ? inMiddle : 0);
    const inputs = new Array<{ drone: string; lane: number }>(sizeOf(goLeft) + sizeOf(goRight));
    for (let rest = goLeft | goRight, i = 0; rest !== 0; rest = withoutFirst(rest)) {
      const place = firstOf(rest);
      const { id, lane } = drones[place];
      if ((goLeft >> place) & 1) inputs[i++] = { drone: id, lane: lane - 1 };
      if ((goRight >> place) & 1) inputs[i++] = { drone: id, lane: lane + 1 };
    }
    return inputs;
  },
  label: (state, { drone, lane }) => `${nameOf(getDrone(state, drone))} moves to ${laneName(lane)}`,
  apply: (state, { drone, lane }, ctx) => moveDrone(exhaust(state, drone, ctx), lane, ctx),
});

/** The blow of an attack, at a drone or, with null, at the ship. */
function strike(state: State, attacker: Drone, target: Drone | null, ctx: Ctx): void {
  const enemy = opponentOf(attacker.owner);
  const amount = attackOf(state, attacker);
  const { id, owner, lane } = attacker;
  ctx.emit({ type: "attacked", target: (target ?? state.ships[enemy]).id, seat: owner, subject: id, source: id, lane });
  if (target) damageDrone(target, amount, id, ctx);
  else damageShip(state, enemy, amount, id, ctx);
}

function interceptors(state: State, attacker: Drone): Drone[] {
  const guards: Drone[] = [];
  let speed: number | undefined;
  for (const drone of state.drones) {
    if (drone.lane !== attacker.lane || drone.owner === attacker.owner || !drone.ready) continue;
    speed ??= speedOf(state, attacker);
    if (speedOf(state, drone) >= speed) guards.push(drone);
  }
  return guards;
}

/** The defender names a drone to take the blow, which stays ready, or null to let the ship take it. */
export const intercept = rules.choice({
  public: true,
  choices: (state, _seat, { attacker }: { attacker: string }): (string | null)[] => [
    ...interceptors(state, getDrone(state, attacker)).map(({ id }) => id),
    null,
  ],
  label(state, id, _seat, { attacker }) {
    const name = nameOf(getDrone(state, attacker));
    return id === null ? `${name} gets through` : `${nameOf(getDrone(state, id))} intercepts ${name}`;
  },
  apply(state, id, ctx, { attacker }) {
    const guard = id === null ? null : getDrone(state, id);
    if (guard) ctx.emit(about("intercepted", guard));
    strike(state, getDrone(state, attacker), guard, ctx);
  },
});

export const attack = rules.action({
  public: true,
  /** A target is a drone's id, or "ship". */
  choices({ drones }, seat) {
    const sets = muster(drones, seat);
    if (sets.ready === 0) return NONE;
    const enemies = ((1 << drones.length) - 1) ^ sets.own;
    let count = 0;
    for (let lane = 0; lane < 3; lane++)
      count += sizeOf(inLane(sets, sets.ready, lane)) * (1 + sizeOf(inLane(sets, enemies, lane)));
    const inputs = new Array<{ drone: string; target: string }>(count);
    for (let rest = sets.ready, i = 0; rest !== 0; rest = withoutFirst(rest)) {
      const { id, lane } = drones[firstOf(rest)];
      inputs[i++] = { drone: id, target: "ship" };
      for (let targets = inLane(sets, enemies, lane); targets !== 0; targets = withoutFirst(targets))
        inputs[i++] = { drone: id, target: drones[firstOf(targets)].id };
    }
    return inputs;
  },
  label: (state, { drone, target }) =>
    `${nameOf(getDrone(state, drone))} attacks ${target === "ship" ? "the ship" : nameOf(getDrone(state, target))}`,
  apply(state, { drone, target }, ctx) {
    const attacker = exhaust(state, drone, ctx);
    if (target !== "ship") strike(state, attacker, getDrone(state, target), ctx);
    else if (interceptors(state, attacker).length === 0) strike(state, attacker, null, ctx);
    else {
      ctx.emit(about("shipTargeted", attacker));
      ctx.ask(intercept, opponentOf(ctx.seat), { attacker: attacker.id });
    }
  },
});
