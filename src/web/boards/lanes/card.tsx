import { LANES_CARDS, type LanesCardId } from "knockon/games";
import type { ReactNode } from "react";
import { Art, Stat } from "./art.tsx";
import { SHAPES } from "./shapes.ts";

const STATS = ["attack", "hull", "shield", "speed"] as const;

/** A card in words, for a screen reader. */
export function describeCard(id: LanesCardId): string {
  const card = LANES_CARDS[id];
  const stats = card.kind === "drone" ? STATS.map((stat) => `, ${stat} ${card[stat]}`).join("") : "";
  return `${card.name}, ${card.kind}, cost ${card.cost}${stats}. ${card.text}`;
}

/** The inside of a `.lanes-card`. */
export function CardFace({ id }: { id: LanesCardId }): ReactNode {
  const card = LANES_CARDS[id];
  return (
    <>
      <span className="lanes-card-cost">{card.cost}</span>
      <span className="lanes-card-art" data-kind={card.kind}>
        <Art shape={SHAPES[id]} />
      </span>
      <span className="lanes-card-name">{card.name}</span>
      <span className="lanes-card-text">{card.text}</span>
      <span className="lanes-card-foot">
        {card.kind === "drone"
          ? STATS.map((stat) => card[stat] > 0 && <Stat key={stat} kind={stat} value={card[stat]} />)
          : card.kind}
      </span>
    </>
  );
}

/** A card in a line of text, with its numbers named, which is how a new player learns the signs. */
export function CardLine({ id }: { id: LanesCardId }): ReactNode {
  const card = LANES_CARDS[id];
  return (
    <>
      <strong>{card.name}</strong>{" "}
      {card.kind === "drone" &&
        STATS.filter((stat) => card[stat] > 0).map((stat) => (
          <Stat key={stat} kind={stat} value={card[stat]}>
            <span className={card.text && "lanes-wide"}>{stat}</span>
          </Stat>
        ))}{" "}
      {card.kind === "mine" && "Mine. "}
      {card.text}
    </>
  );
}
