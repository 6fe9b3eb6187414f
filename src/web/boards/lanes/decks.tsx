import type { Seat } from "knockon";
import { Button, Dialog } from "knockon/board";
import { LANES_CARDS, LANES_DECKS } from "knockon/games";
import { type ReactNode, useState } from "react";
import { Art } from "./art.tsx";
import { CardLine } from "./card.tsx";
import type { Scene } from "./scene.ts";
import { SHAPES } from "./shapes.ts";
import type { View } from "./types.ts";
import { DECK_NAMES } from "./wording.ts";

function DeckList({ view, seat, title }: { view: View; seat: Seat; title: string }): ReactNode {
  const deck = LANES_DECKS[view.ships[seat].deck];
  const inPlay = [...view.drones, ...view.mines].filter(({ owner }) => owner === seat).map(({ card }) => card);
  const seen = [...view.hands[seat], ...view.discards[seat], ...inPlay];
  const cards = [...new Set(deck)].sort((a, b) => LANES_CARDS[a].cost - LANES_CARDS[b].cost);
  return (
    <section className="lanes-deck" data-seat={seat}>
      <h3>
        {title}: {DECK_NAMES[view.ships[seat].deck]}
      </h3>
      <ul className="plain-list">
        {cards.map((card) => {
          const count = (list: readonly unknown[]): number => list.filter((other) => other === card).length;
          return (
            <li key={card}>
              <span className="lanes-card-cost">{LANES_CARDS[card].cost}</span>
              <Art shape={SHAPES[card]} />
              <span>
                <CardLine id={card} />
              </span>
              <span className="muted">
                {count(deck) - count(seen)} of {count(deck)}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** Both decks' lists, which are no secret, with how many of each card have yet to be seen. */
export function Decks({ scene: { view, near } }: { scene: Scene }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button className="compact quiet" onClick={() => setOpen(true)}>
        Decks
      </Button>
      {open && (
        <Dialog title="Cards not yet seen" onClose={() => setOpen(false)}>
          <DeckList view={view} seat={1 - near} title="Far side" />
          <DeckList view={view} seat={near} title="Near side" />
        </Dialog>
      )}
    </>
  );
}
