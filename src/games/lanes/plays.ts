import type { Seat } from "knockon";
import type { TacticCard } from "./card.ts";
import { CARDS, type CardId, type DroneId, isDrone } from "./cards.ts";
import { deploy as deployDrone } from "./changes.ts";
import { applyEffects, canApply, type EffectContext } from "./effects.ts";
import { about, getDrone, hasRoom, LANES, laneName, NEXT_TO, nameOf, newPiece } from "./field.ts";
import { type Ctx, rules, type State } from "./state.ts";

/** A tactic or a mine, with the lane and the drone that it is aimed at, if any. */
export interface Play {
  card: CardId;
  lane?: number;
  target?: string;
}

/** The cards that a seat can pay for, each once. */
function affordable({ hands, ships }: State, seat: Seat): CardId[] {
  const { energy } = ships[seat];
  return hands[seat].filter((card, place, hand) => CARDS[card].cost <= energy && hand.indexOf(card) === place);
}

function payFor(state: State, card: CardId, ctx: Ctx): void {
  const hand = state.hands[ctx.seat];
  hand.splice(hand.indexOf(card), 1);
  state.ships[ctx.seat].energy -= CARDS[card].cost;
  state.passed = false;
  ctx.emit({ type: "cardPlayed", seat: ctx.seat, card });
  ctx.endTurn();
}

export const deploy = rules.action({
  public: true,
  choices(state, seat) {
    const inputs: { card: DroneId; lane: number }[] = [];
    for (const card of affordable(state, seat)) {
      if (!isDrone(card)) continue;
      for (const lane of LANES) if (hasRoom(state, seat, lane)) inputs.push({ card, lane });
    }
    return inputs;
  },
  label: (_state, { card, lane }) => `Deploy ${CARDS[card].name} in ${laneName(lane)}`,
  apply(state, { card, lane }, ctx) {
    payFor(state, card, ctx);
    deployDrone(state, card, ctx.seat, lane, ctx);
  },
});

function effectContextOf({ card, lane, target }: Play, owner: Seat): EffectContext {
  return { card, owner, self: card, lane: lane ?? null, target };
}

function aimsOf(state: State, seat: Seat, card: CardId, aim: TacticCard["aim"]): Play[] {
  if (aim === undefined) return [{ card }];
  if (aim === "lane") return LANES.map((lane) => ({ card, lane }));
  const drones = state.drones.filter(({ owner }) => (owner === seat) === (aim === "friend"));
  if (aim !== "enemyAndNextLane") return drones.map(({ id }) => ({ card, target: id }));
  return drones.flatMap(({ id, owner, lane: from }) =>
    NEXT_TO[from].filter((lane) => hasRoom(state, owner, lane)).map((lane) => ({ card, target: id, lane })),
  );
}

export const play = rules.action({
  public: true,
  choices(state, seat) {
    const inputs: Play[] = [];
    for (const id of affordable(state, seat)) {
      const card = CARDS[id];
      if (card.kind === "mine") {
        for (const lane of LANES)
          if (!state.mines.some((mine) => mine.owner === seat && mine.lane === lane)) inputs.push({ card: id, lane });
      } else if (card.kind === "tactic") {
        for (const input of aimsOf(state, seat, id, card.aim))
          if (card.delay || canApply(state, card.effects[0], effectContextOf(input, seat))) inputs.push(input);
      }
    }
    return inputs;
  },
  label(state, { card, lane, target }) {
    const on = target === undefined ? "" : ` on ${nameOf(getDrone(state, target))}`;
    const where = lane === undefined ? "" : `${on ? ", into" : " in"} ${laneName(lane)}`;
    return `Play ${CARDS[card].name}${on}${where}`;
  },
  apply(state, input, ctx) {
    const { card: id, lane = null } = input;
    const card = CARDS[id];
    payFor(state, id, ctx);
    if (card.kind === "mine" && lane !== null) {
      const mine = { ...newPiece(state, id, ctx.seat), card: id, lane };
      state.mines.push(mine);
      ctx.emit(about("mineLaid", mine));
    } else if (card.kind === "tactic") {
      if (card.delay) state.fuses.push({ ...newPiece(state, id, ctx.seat), card: id, lane, left: card.delay });
      else applyEffects(state, card.effects, effectContextOf(input, ctx.seat), ctx);
      state.discards[ctx.seat].push(id);
    }
  },
});
