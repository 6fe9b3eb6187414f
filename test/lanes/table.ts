import { LANES_CARDS, lanes } from "knockon/games";
import { scenario } from "knockon/testing";

/**
 * A match with only the given pieces and hands, 10 energy a side, and seat 0 to act. Pieces are
 * written "card lane". Seat 0's have the card's id as theirs, and seat 1's have an "x" before it;
 * a second copy ends in 2.
 */
export function table({ mine = [], theirs = [], hand = [], theirHand = [] }: Record<string, string[]>) {
  return scenario(lanes, {
    state(state) {
      state.hands = [hand, theirHand];
      state.decks = [Array(20).fill("dart"), Array(20).fill("sentry")];
      for (const ship of state.ships) ship.energy = 10;
      [mine, theirs].forEach((pieces, owner) => {
        for (const text of pieces) {
          const [card, lane = 0] = text.split(" ");
          const { kind, attack, hull, shield } = LANES_CARDS[card];
          const list = kind === "mine" ? state.mines : state.drones;
          const twins = list.filter((piece) => piece.card === card && piece.owner === owner).length;
          const id = `${owner ? "x" : ""}${card}${twins ? twins + 1 : ""}`;
          const piece = { id, card, owner, position: ++state.pieces, lane: Number(lane) };
          list.push(kind === "mine" ? piece : { ...piece, attack, hull, shield, ready: true });
        }
      });
    },
  });
}

export const PASS = { type: "pass", input: null };
export const deploy = (card, lane = 0) => ({ type: "deploy", input: { card, lane } });
export const play = (card, aim = {}) => ({ type: "play", input: { card, ...aim } });
export const move = (drone, lane) => ({ type: "move", input: { drone, lane } });
export const attack = (drone, target = "ship") => ({ type: "attack", input: { drone, target } });
export const intercept = (input) => ({ type: "intercept", input });
export const may = (input) => ({ type: "@may", input });

export const nextRound = (match) => match.play(PASS).play(PASS);
export const drone = (match, id) => match.state.drones.find((other) => other.id === id);
export const hulls = (match) => match.state.ships.map(({ hull }) => hull);
export const cardsInPlay = (match) => match.state.drones.map(({ card }) => card);

/** The damage dealt by the last action's steps, as "target amount". */
export const damage = (match) =>
  match.events.filter(({ type }) => type === "damaged").map(({ subject, amount }) => `${subject} ${amount}`);
