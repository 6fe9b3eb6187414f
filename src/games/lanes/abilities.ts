// Turns the abilities and wards in the card data into triggers and replacers.

import type { Id, Seat } from "knockon";
import { type Ability, type DroneCard, needOf } from "./card.ts";
import { CARD_IDS, CARDS, type CardId, isDrone } from "./cards.ts";
import { applyEffects, type EffectContext, isMet } from "./effects.ts";
import { about } from "./field.ts";
import { type Drone, type Mine, rules, type State } from "./state.ts";

// The engine's "round" is one turn for each seat. A round of Lanes lasts until both pass, so limits reset on its own event.
const ONCE_A_ROUND = { per: "roundStarted" } as const;

/** What an ability may ask of an event. */
interface Heard {
  type: string;
  seat?: Seat;
  subject?: Id;
  source?: Id;
  lane?: number | null;
  drones?: readonly Drone[];
}

function concerns(event: Heard, piece: Drone | Mine, whose: Ability["whose"], here: boolean): boolean {
  if (here && event.lane !== piece.lane) return false;
  if (whose === "self") return event.subject === piece.id;
  if (whose === "friend") return event.seat === piece.owner && event.subject !== piece.id;
  return whose === undefined || event.seat !== piece.owner;
}

const NOBODY: readonly never[] = [];

/** Several cards ask at each event, and most of them are not in play. */
function hasCopy(drones: readonly Drone[], card: CardId): boolean {
  for (let i = 0; i < drones.length; i++) if (drones[i].card === card) return true;
  return false;
}

/** The copies of a card that an event concerns. */
function concerned<P extends Drone | Mine>(
  pieces: readonly P[],
  card: CardId,
  event: Heard,
  whose: Ability["whose"],
  here: boolean,
): readonly P[] {
  let found: P[] | null = null;
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    if (piece.card !== card || !concerns(event, piece, whose, here)) continue;
    if (found === null) found = [piece];
    else found.push(piece);
  }
  return found ?? NOBODY;
}

function effectContextOf({ card, owner, id, lane }: Drone | Mine, event: Heard): EffectContext {
  return { card, owner, self: id, lane, target: event.subject, culprit: event.source };
}

function reactorsOf(
  card: CardId,
  { on, whose, here = false }: Ability,
): (state: State, event: Heard) => readonly (Drone | Mine)[] {
  if (CARDS[card].kind === "mine") return ({ mines }, event) => concerned(mines, card, event, whose, here);
  // Destroyed drones have left the state, so they are read from the event.
  if (on === "destroyed" && whose === "self")
    return (_state, { drones = NOBODY }) =>
      hasCopy(drones, card) ? drones.filter((drone) => drone.card === card) : NOBODY;
  return ({ drones }, event) => (hasCopy(drones, card) ? concerned(drones, card, event, whose, here) : NOBODY);
}

function triggerFor(card: CardId, ability: Ability) {
  const { on, whose, onceARound, optional, effects, log } = ability;
  const isMine = CARDS[card].kind === "mine";
  const onOwnDeath = on === "destroyed" && whose === "self";
  const need = needOf(effects[0]);
  return rules.trigger({
    id: card,
    on,
    public: true,
    label: `${CARDS[card].name} ${log}`,
    optional,
    limit: onceARound ? ONCE_A_ROUND : undefined,
    reactors: reactorsOf(card, ability),
    when: (state, event, piece) => isMet(state, need, effectContextOf(piece, event)),
    // "For each friend destroyed" fires once for each drone. Every other ability fires once for each event.
    each:
      on === "destroyed" && !onOwnDeath
        ? (_state, event) => (event.type === "destroyed" ? event.drones : [])
        : undefined,
    effect(state, event, piece, ctx) {
      if (isMine) {
        state.mines = state.mines.filter((mine) => mine !== piece);
        state.discards[piece.owner].push(card);
        ctx.emit(about("mineSpent", piece));
      }
      applyEffects(state, effects, effectContextOf(piece, event), ctx);
    },
  });
}

function replacerFor(card: CardId, { amount, whose, onceARound }: NonNullable<DroneCard["ward"]>) {
  return rules.replacer({
    id: card,
    on: "damaged",
    public: true,
    limit: onceARound ? ONCE_A_ROUND : undefined,
    reactors: (state, hit) => concerned(state.drones, card, hit, whose, true),
    replace(_state, hit, drone, ctx) {
      const stopped = amount === "all" ? hit.amount : Math.min(amount, hit.amount);
      ctx.emit({ type: "prevented", subject: hit.subject, amount: stopped, source: drone.id });
      return stopped < hit.amount ? { ...hit, amount: hit.amount - stopped } : null;
    },
  });
}

/** One trigger for each card with an ability, under the card's id. */
export const abilities = CARD_IDS.flatMap((id) => {
  const card = CARDS[id];
  return card.kind !== "tactic" && card.ability ? [triggerFor(id, card.ability)] : [];
});

/** One replacer for each card with a ward. */
export const wards = CARD_IDS.filter(isDrone).flatMap((id) => {
  const { ward } = CARDS[id];
  return ward ? [replacerFor(id, ward)] : [];
});
