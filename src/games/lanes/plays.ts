import type { Seat } from "knockon";
import type { TacticCard } from "./card.ts";
import { CARDS, type CardId, type DroneId, factsOf } from "./cards.ts";
import { deploy as deployDrone } from "./changes.ts";
import { applyEffects, type EffectContext, isMet } from "./effects.ts";
import { about, getDrone, hasRoom, LANES, laneName, NEXT_TO, nameOf, newPiece } from "./field.ts";
import { firstOf, hasRoomIn, muster, sizeOf, withoutFirst } from "./muster.ts";
import { type Ctx, rules, type State } from "./state.ts";

/** A tactic or a mine, with the lane and the drone that it is aimed at, if any. */
export interface Play {
  card: CardId;
  lane?: number;
  target?: string;
}

const NONE: readonly never[] = [];

/** The drones in hand that a seat can pay for, or its other cards, with a bit for the place of each one's first copy. */
function onOffer(hand: readonly CardId[], energy: number, drones: boolean): number {
  let places = 0;
  for (let place = 0; place < hand.length; place++) {
    const { kind, cost } = factsOf(hand[place]);
    places |= (Number(cost <= energy) & Number((kind === "drone") === drones)) << place;
  }
  for (let rest = places; rest !== 0; rest = withoutFirst(rest)) {
    const place = firstOf(rest);
    for (let later = withoutFirst(rest); later !== 0; later = withoutFirst(later))
      if (hand[firstOf(later)] === hand[place]) places &= ~(1 << firstOf(later));
  }
  return places;
}

function payFor(state: State, card: CardId, ctx: Ctx): void {
  const hand = state.hands[ctx.seat];
  // Quicker than `splice`, which makes a list of what it removes.
  let place = 0;
  while (hand[place] !== card && place < hand.length) place++;
  for (; place < hand.length - 1; place++) hand[place] = hand[place + 1];
  hand.pop();
  state.ships[ctx.seat].energy -= factsOf(card).cost;
  state.passed = false;
  ctx.emit({ type: "cardPlayed", seat: ctx.seat, card });
  ctx.endTurn();
}

export const deploy = rules.action({
  public: true,
  choices(state, seat): readonly { card: DroneId; lane: number }[] {
    const hand = state.hands[seat];
    const cards = onOffer(hand, state.ships[seat].energy, true);
    if (cards === 0) return NONE;
    const sets = muster(state.drones, seat);
    let lanes = 0;
    for (let lane = 0; lane < LANES.length; lane++) lanes |= Number(hasRoomIn(sets, lane)) << lane;
    const inputs = new Array<{ card: DroneId; lane: number }>(sizeOf(cards) * sizeOf(lanes));
    for (let rest = cards, i = 0; rest !== 0; rest = withoutFirst(rest)) {
      const card = hand[firstOf(rest)] as DroneId;
      for (let open = lanes; open !== 0; open = withoutFirst(open)) inputs[i++] = { card, lane: firstOf(open) };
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
  choices(state, seat): readonly Play[] {
    const hand = state.hands[seat];
    const cards = onOffer(hand, state.ships[seat].energy, false);
    if (cards === 0) return NONE;
    const inputs: Play[] = [];
    for (let rest = cards; rest !== 0; rest = withoutFirst(rest)) {
      const card = hand[firstOf(rest)];
      const { kind, aim, need } = factsOf(card);
      if (kind === "mine") {
        for (const lane of LANES)
          if (!state.mines.some((mine) => mine.owner === seat && mine.lane === lane)) inputs.push({ card, lane });
      } else {
        for (const input of aimsOf(state, seat, card, aim))
          if (need === "nothing" || isMet(state, need, effectContextOf(input, seat))) inputs.push(input);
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
