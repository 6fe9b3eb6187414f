import type { Seat } from "knockon";
import { Card, Controls, Counter, type Face, Hand, Pile, useMovement } from "knockon/board";
import { useDraft, useFollow, useMatch } from "knockon/react";
import { useRef } from "react";
import type game from "./game.ts";
import { CARDS, type Card as CardName, idOf } from "./game.ts";
import "./board.css";

// A board of your own, made of the table's parts. Delete this file, and the table lays the game out by itself.

// This sends the rules' code to players, for hints, reviews, previews and local play.
export { default as game } from "./game.ts";

export const rules = ["Each turn, draw a card and play a card. Bring the other seat's health to 0."];

const COLOURS = {
  strike: "#e5372b",
  mend: "#23a550",
  study: "#2b7de9",
  sift: "#e6b422",
  thorns: "#9a6636",
  scholar: "#9355d9",
};

// A card that the viewer may not see is null.
const faceOf = (card: CardName | null | undefined): Face | null =>
  card ? { title: card, text: CARDS[card].text, colour: COLOURS[card] } : null;

export default function Board() {
  const { view, seat } = useMatch<typeof game>();
  const { offers } = useDraft();
  const board = useRef<HTMLDivElement>(null);
  useMovement(board);
  const near = seat ?? 0;
  return (
    <div className="duel" ref={board}>
      <Side seat={1 - near} />
      <div className="duel-row">
        <Pile label="Deck" count={view.deck.length} />
        <Pile label="Discards" count={view.discards.length} top={faceOf(view.discards.at(-1))} />
      </div>
      <Side seat={near} />
      {/* The table's controls can ask for any form. */}
      {offers.some(({ type }) => type === "discard") && <Controls />}
    </div>
  );
}

function Side({ seat }: { seat: Seat }) {
  const { view, seats, legalActions, submit } = useMatch<typeof game>();
  const side = useRef<HTMLElement>(null);

  // This runs once the step's view is drawn, and the next step waits for it.
  useFollow<typeof game>(({ step, duration }) => {
    const hit = step.events.some((event) => event.type === "damaged" && event.seat === seat);
    return hit && side.current?.animate({ translate: ["0", "-8px", "8px", "0"] }, duration(250)).finished;
  });

  const table = view.tables[seat].map((card, position) => ({ card, id: idOf(seat, position) }));
  const hand = view.hands[seat].map((card, position) => ({ card, key: `hand-${position}` }));
  return (
    <section className="duel-side duel-row" ref={side}>
      <Counter label={seats[seat].name} value={`${view.health[seat]} health`} />
      <Hand label="In play">
        {table.map(({ card, id }) => (
          <Card key={id} id={id} face={faceOf(card)} />
        ))}
      </Hand>
      {hand.some(({ card }) => !card) ? (
        <Pile label="Hand" count={hand.length} />
      ) : (
        <Hand label="Hand">
          {hand.map(({ card, key }) => {
            const action = legalActions.find(({ input }) => input === card);
            return <Card key={key} face={faceOf(card)} offered={!!action} onClick={() => action && submit(action)} />;
          })}
        </Hand>
      )}
    </section>
  );
}
