import type { Seat } from "knockon";
import { CARDS, factsOf, TOKEN } from "./cards.ts";
import { draw, gainEnergy } from "./changes.ts";
import { applyEffects } from "./effects.ts";
import { opponentOf } from "./field.ts";
import { type Boost, type Ctx, type Drone, type Fuse, kit, LIMITS, rules, type State } from "./state.ts";

const CARDS_A_ROUND = 1;

/** The healthier ship wins. */
function finish({ ships }: State, ctx: Ctx): void {
  const scores = ships.map(({ hull }) => hull);
  ctx.endGame({ winners: [0, 1].filter((seat) => scores[seat] > scores[opponentOf(seat)]), scores });
}

const isWreck = ({ hull }: Drone): boolean => hull === 0;

function discardWrecks(state: State, seat: Seat, ctx: Ctx): void {
  let drones: Drone[] | null = null;
  for (const drone of state.drones) {
    if (!isWreck(drone) || drone.owner !== seat) continue;
    if (drone.card !== TOKEN) state.discards[seat].push(drone.card);
    drones = drones === null ? [drone] : [...drones, drone];
  }
  // A drone dies only once, so with it as the source the pair guard never takes two deaths for one.
  if (drones !== null) ctx.emit({ type: "destroyed", seat, drones, source: drones[0].id });
}

/** Runs as each step closes, so all the drones that one step destroys leave together, before their abilities fire. */
export function clearWrecks(state: State, ctx: Ctx): void {
  if (state.drones.some(isWreck)) {
    discardWrecks(state, ctx.seat, ctx);
    discardWrecks(state, opponentOf(ctx.seat), ctx);
    state.drones = state.drones.filter((drone) => !isWreck(drone));
  }
  if (state.ships[0].hull === 0 || state.ships[1].hull === 0) finish(state, ctx);
}

export const pass = rules.action({
  public: true,
  label: (state) => (state.passed ? "Pass, ending the round" : "Pass"),
  apply(state, _input, ctx) {
    ctx.emit({ type: "passed", seat: ctx.seat });
    state.passed = !state.passed;
    // Turns keep alternating, so the first of the two to pass leads the next round. With `fair`, seat 1 leads the even ones.
    ctx.endTurn(state.fair && !state.passed ? state.round % 2 : undefined);
    if (state.passed) return;
    ctx.emit({ type: "roundEnded", round: state.round });
    if (state.round === LIMITS.rounds) finish(state, ctx);
  },
});

/** It has no reactor, so it comes after all that the pieces do as a round ends. */
export const newRound = rules.trigger({
  id: "new-round",
  on: ["matchStarted", "roundEnded"],
  public: true,
  label: (state) => `Round ${state.round + 1} starts`,
  effect(state, _event, _reactor, ctx) {
    state.round++;
    for (const drone of state.drones) {
      drone.ready = true;
      drone.shield = factsOf(drone.card).shield;
    }
    ctx.emit({ type: "roundStarted", round: state.round });
    for (const seat of [opponentOf(ctx.seat), ctx.seat]) {
      state.ships[seat].energy = 0;
      gainEnergy(state, seat, Math.min(state.round + 1, LIMITS.energy), ctx);
      draw(state, seat, CARDS_A_ROUND, ctx);
    }
  },
});

export const fuses = kit.timer({
  id: "fuse",
  on: "roundStarted",
  public: true,
  list: (state): Fuse[] => state.fuses,
  label: (_state, _event, fuse) => `${CARDS[fuse.card].name} ${fuse.left > 1 ? "draws closer" : "strikes"}`,
  effect(state, { id, card, owner, lane }, ctx) {
    const tactic = CARDS[card];
    if (tactic.kind === "tactic") applyEffects(state, tactic.effects, { card, owner, self: id, lane }, ctx);
  },
});

export const boosts = kit.timer({
  id: "boost",
  on: "roundEnded",
  public: true,
  list: (state): Boost[] => state.boosts,
  label: (_state, _event, boost) => `${CARDS[boost.card].name} wears off`,
});
