import type { Seat } from "knockon";
import { type DescribeSeat, type DescribeStep, useLeadIn, useMatch } from "knockon/react";
import { useRef } from "react";
import type game from "./game.ts";
import { type Card, DECK, passOffset, pointsIn, suitOf } from "./game.ts";
import "./board.css";

export { default as game } from "./game.ts";

export const rules = [
  "Pass three cards: to the left, then to the right, then across. Every fourth deal has no pass.",
  "The 2♣ leads. Follow suit if you can; the highest card of the suit led takes the trick, and leads the next.",
  "Play no points to the first trick, and lead no heart until one has been taken, unless you have nothing else.",
  "Each heart costs 1 and the Q♠ 13. Take all 26, and the others pay 26 each instead. The lowest score wins.",
];

export const describeSeat: DescribeSeat<typeof game> = (view, seat) => `${view.scores[seat]} points`;

export const describeStep: DescribeStep<typeof game> = ({ events }, { seatName }) => {
  const [event] = events;
  if (event?.type === "received") return `${seatName(event.seat)} receives ${event.cards.join(" ")}`;
  if (event?.type === "taken") return `${seatName(event.seat)} takes the trick, for ${event.points}`;
  return undefined;
};

/** Clockwise from the viewer. */
const PLACES = ["near", "left", "far", "right"];
const PASSES = ["", "to the left", "across", "to the right"];
const TOWARDS = ["0 6rem", "-8rem 0", "0 -6rem", "8rem 0"];

export default function Board() {
  const { view, seat, seats, active, legalActions, submit } = useMatch<typeof game>();
  const trick = useRef<HTMLDivElement>(null);
  const near = seat ?? 0;
  const placeOf = (other: Seat) => (other - near + 4) % 4;

  // A lead-in runs on the view before its step, while the trick is still on the table.
  useLeadIn<typeof game>(({ step, duration }) => {
    const taken = step.events.find((event) => event.type === "taken");
    if (!taken) return undefined;
    const frames = { translate: ["0 0", TOWARDS[placeOf(taken.seat)]], opacity: [1, 0] };
    return trick.current?.animate(frames, { delay: duration(400), duration: duration(300) }).finished;
  });

  // A card that the viewer may not see is null, so a spectator's hand comes out empty.
  const hand = DECK.filter((card) => view.hands[near].includes(card));
  const passed = view.passes[near].filter((card) => card !== null);
  const prompt = {
    pass: `Pass ${3 - passed.length} more ${PASSES[passOffset(view.deal)]}.`,
    play: view.trick.length === 0 ? "Lead a card." : "Play a card.",
  };

  return (
    <div className="hearts">
      <div className="hearts-table">
        {[0, 1, 2, 3].map((other) => (
          <p
            key={other}
            data-seat={other}
            style={{ gridArea: PLACES[placeOf(other)] }}
            data-active={active.includes(other)}
          >
            <b>{seats[other].name}</b>
            <small>{pointsIn(view.taken[other])} this deal</small>
          </p>
        ))}
        <div className="hearts-trick" ref={trick}>
          {view.trick.map((card, order) => (
            <span key={card} style={{ gridArea: PLACES[placeOf(view.leader + order)] }}>
              <Face card={card} />
            </span>
          ))}
        </div>
      </div>
      <p>
        Deal {view.deal} of {view.deals}. {passed.length > 0 && `Passing ${passed.join(" ")}. `}
        {legalActions.length > 0 && prompt[legalActions[0].type]}
      </p>
      <div className="hearts-hand">
        {hand.map((card) => {
          const action = legalActions.find(({ input }) => input === card);
          return (
            <button key={card} type="button" disabled={!action} onClick={() => action && submit(action)}>
              <Face card={card} />
            </button>
          );
        })}
      </div>
    </div>
  );
}

function Face({ card }: { card: Card }) {
  return (
    <span className="hearts-card" data-red={"♥♦".includes(suitOf(card))}>
      {card}
    </span>
  );
}
