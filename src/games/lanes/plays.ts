import type { Seat } from "knockon";
import type { TacticCard } from "./card.ts";
import { CARDS, type CardId, type DroneId, factsOf } from "./cards.ts";
import { deploy as deployDrone } from "./changes.ts";
import { applyEffects, canApply, type EffectContext } from "./effects.ts";
import { about, getDrone, hasRoom, LANES, laneName, NEXT_TO, nameOf, newPiece } from "./field.ts";
import { hasRoomIn, type Muster, muster } from "./muster.ts";
import { type Ctx, rules, type State } from "./state.ts";

/** A tactic or a mine, with the lane and the drone that it is aimed at, if any. */
export interface Play {
  card: CardId;
  lane?: number;
  target?: string;
}

/** Whether a seat can pay for the card at this place in its hand, and that is its first copy of it. */
function isOnOffer(hand: readonly CardId[], place: number, cost: number, energy: number): boolean {
  if (cost > energy) return false;
  for (let earlier = 0; earlier < place; earlier++) if (hand[earlier] === hand[place]) return false;
  return true;
}

function payFor(state: State, card: CardId, ctx: Ctx): void {
  const hand = state.hands[ctx.seat];
  hand.splice(hand.indexOf(card), 1);
  state.ships[ctx.seat].energy -= factsOf(card).cost;
  state.passed = false;
  ctx.emit({ type: "cardPlayed", seat: ctx.seat, card });
  ctx.endTurn();
}

export const deploy = rules.action({
  public: true,
  choices(state, seat) {
    const inputs: { card: DroneId; lane: number }[] = [];
    const hand = state.hands[seat];
    const { energy } = state.ships[seat];
    let sets: Muster | undefined;
    for (let place = 0; place < hand.length; place++) {
      const card = hand[place] as DroneId;
      const { kind, cost } = factsOf(card);
      if (kind !== "drone" || !isOnOffer(hand, place, cost, energy)) continue;
      sets ??= muster(state.drones, seat);
      for (let lane = 0; lane < LANES.length; lane++) if (hasRoomIn(sets, lane)) inputs.push({ card, lane });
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
  const plays: Play[] = [];
  for (const { id, owner, lane: from } of state.drones) {
    if ((owner === seat) !== (aim === "friend")) continue;
    if (aim !== "enemyAndNextLane") plays.push({ card, target: id });
    else for (const lane of NEXT_TO[from]) if (hasRoom(state, owner, lane)) plays.push({ card, target: id, lane });
  }
  return plays;
}

export const play = rules.action({
  public: true,
  choices(state, seat) {
    const inputs: Play[] = [];
    const hand = state.hands[seat];
    const { energy } = state.ships[seat];
    for (let place = 0; place < hand.length; place++) {
      const card = hand[place];
      const { kind, cost, aim, effects, isSure } = factsOf(card);
      if (kind === "drone" || !isOnOffer(hand, place, cost, energy)) continue;
      if (kind === "mine") {
        for (const lane of LANES)
          if (!state.mines.some((mine) => mine.owner === seat && mine.lane === lane)) inputs.push({ card, lane });
      } else {
        for (const input of aimsOf(state, seat, card, aim))
          if (isSure || canApply(state, effects[0], effectContextOf(input, seat))) inputs.push(input);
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
    const { card, lane = null } = input;
    const { kind, delay, effects } = factsOf(card);
    payFor(state, card, ctx);
    if (kind === "mine" && lane !== null) {
      const { id, owner, position } = newPiece(state, card, ctx.seat);
      const mine = { id, owner, position, card, lane };
      state.mines.push(mine);
      ctx.emit(about("mineLaid", mine));
    } else if (kind === "tactic") {
      if (delay > 0) {
        const { id, owner, position } = newPiece(state, card, ctx.seat);
        state.fuses.push({ id, owner, position, card, lane, left: delay });
      } else applyEffects(state, effects, effectContextOf(input, ctx.seat), ctx);
      state.discards[ctx.seat].push(card);
    }
  },
});
