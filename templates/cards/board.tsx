import type { Seat } from "knockon";
import { useFollow, useHighlight, useMatch } from "knockon/react";
import { useRef } from "react";
import type game from "./game.ts";
import { CARDS, type Card, idOf } from "./game.ts";
import "./board.css";

// With the rules in the page, the app can preview actions and say why a trigger did not fire.
export { default as game } from "./game.ts";

export const rules = ["Each turn, draw a card and play a card. Bring the other seat's health to 0."];

export default function Board() {
  const { view, seat } = useMatch<typeof game>();
  const near = seat ?? 0;
  return (
    <div className="duel">
      <Side seat={1 - near} />
      <p>
        Deck: {view.deck.length}. Last discard: {view.discards.at(-1) ?? "none"}.
      </p>
      <Side seat={near} />
    </div>
  );
}

function Side({ seat }: { seat: Seat }) {
  const { view, seats, legalActions, submit } = useMatch<typeof game>();
  const [highlighted] = useHighlight();
  const health = useRef<HTMLElement>(null);

  // This runs once the step's view is drawn, and the next step waits for it.
  useFollow<typeof game>(({ step, duration }) => {
    const hit = step.events.some((event) => event.type === "damaged" && event.seat === seat);
    return hit && health.current?.animate({ translate: ["0", "-8px", "8px", "0"] }, duration(250)).finished;
  });

  const table = view.tables[seat].map((card, position) => ({ card, id: idOf(seat, position) }));
  const hand = view.hands[seat].map((card, position) => ({ card, id: `hand-${position}` }));
  return (
    <section className="duel-side">
      <strong ref={health}>
        {seats[seat].name}: {view.health[seat]} health
      </strong>
      <div className="duel-row">
        {table.map(({ card, id }) => (
          <div key={id} className="duel-card" data-lit={id === highlighted}>
            <Face card={card} />
          </div>
        ))}
      </div>
      <div className="duel-row">
        {hand.map(({ card, id }) => {
          if (!card) return <div key={id} className="duel-card duel-back" role="img" aria-label="A hidden card" />;
          const action = legalActions.find(({ input }) => input === card);
          return (
            <button
              key={id}
              type="button"
              className="duel-card"
              disabled={!action}
              onClick={() => action && submit(action)}
            >
              <Face card={card} />
            </button>
          );
        })}
      </div>
    </section>
  );
}

function Face({ card }: { card: Card }) {
  return (
    <>
      <b>{card}</b> <small>{CARDS[card].text}</small>
    </>
  );
}
