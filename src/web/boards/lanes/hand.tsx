import { LANES_CARDS, type LanesCardId } from "knockon/games";
import type { CSSProperties, ReactNode } from "react";
import { CardFace, describeCard } from "./card.tsx";
import { cardPick } from "./picks.ts";
import type { Scene } from "./scene.ts";

const byCost = (a: LanesCardId, b: LanesCardId): number =>
  LANES_CARDS[a].cost - LANES_CARDS[b].cost || a.localeCompare(b);

export function Hand({ scene: { view, near, picker } }: { scene: Scene }): ReactNode {
  const hand = view.hands[near];
  const cards = hand.filter((card) => card !== null).sort(byCost);
  return (
    <ul
      className="lanes-hand plain-list"
      data-seat={near}
      aria-label="Hand"
      style={{ "--lanes-held": Math.max(1, hand.length) } as CSSProperties}
    >
      {cards.map((card, place) => {
        const id = `${card} ${place - cards.indexOf(card)}`;
        return (
          <li key={id}>
            <button
              type="button"
              className="lanes-card"
              data-card={card}
              data-costly={LANES_CARDS[card].cost > view.ships[near].energy ? "" : undefined}
              aria-label={describeCard(card)}
              {...picker.bind({ id, pick: cardPick(card) })}
            >
              <CardFace id={card} />
            </button>
          </li>
        );
      })}
      {[...Array(hand.length - cards.length).keys()].map((place) => (
        <li key={place}>
          <span className="lanes-card lanes-back" role="img" aria-label="A hidden card" />
        </li>
      ))}
    </ul>
  );
}
