import { damageDrone, damageShip, move as moveDrone } from "./changes.ts";
import { about, getDrone, laneName, nameOf, opponentOf, roomByLane } from "./field.ts";
import { type Ctx, type Drone, rules, type State } from "./state.ts";
import { attackOf, speedOf } from "./stats.ts";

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
  choices(state, seat) {
    const { drones } = state;
    const inputs: { drone: string; lane: number }[] = [];
    let room: boolean[] | undefined;
    for (let i = 0; i < drones.length; i++) {
      const { id, owner, ready, lane } = drones[i];
      if (!ready || owner !== seat) continue;
      room ??= roomByLane(state, seat);
      if (lane > 0 && room[lane - 1]) inputs.push({ drone: id, lane: lane - 1 });
      if (lane < room.length - 1 && room[lane + 1]) inputs.push({ drone: id, lane: lane + 1 });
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
    const inputs: { drone: string; target: string }[] = [];
    for (let i = 0; i < drones.length; i++) {
      const { id, owner, ready, lane } = drones[i];
      if (!ready || owner !== seat) continue;
      inputs.push({ drone: id, target: "ship" });
      for (let j = 0; j < drones.length; j++)
        if (drones[j].owner !== seat && drones[j].lane === lane) inputs.push({ drone: id, target: drones[j].id });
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
