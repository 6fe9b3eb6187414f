import { useLeadIn, useMatch } from "knockon/react";
import { useRef } from "react";
import type game from "./game.ts";
import { pitsOf, storeOf } from "./game.ts";
import "./board.css";

// This sends the rules' code to players, for hints, reviews, previews and local play.
export { default as game } from "./game.ts";

export const rules = [
  "Empty one of your pits, and sow its seeds round the board. The fuller store wins.",
  "End in your own store to go again. End in an empty pit of yours to capture the pit opposite.",
];

export default function Board() {
  const { view, seat, legalActions, submit } = useMatch<typeof game>();
  const board = useRef<HTMLDivElement>(null);
  const near = seat ?? 0;
  const far = 1 - near;

  // A lead-in runs on the view before its step, while the captured seeds are still in their pits.
  useLeadIn<typeof game>(({ step, duration }) => {
    const pits = step.events.flatMap((event) => (event.type === "captured" ? event.pits : []));
    const pulse = (pit: number) =>
      board.current?.querySelector(`[data-pit="${pit}"]`)?.animate({ scale: [1, 1.25, 1] }, duration(400)).finished;
    return Promise.all(pits.map(pulse));
  });

  return (
    <div className="kalah" ref={board}>
      <output aria-label="Far store">{view.pits[storeOf(far)]}</output>
      <div className="kalah-pits">
        {[...pitsOf(far).reverse(), ...pitsOf(near)].map((pit) => {
          const action = legalActions.find(({ input }) => input === pit);
          return (
            <button
              key={pit}
              type="button"
              data-pit={pit}
              aria-label={`Pit ${pit}: ${view.pits[pit]} seeds`}
              disabled={!action}
              onClick={() => action && submit(action)}
            >
              {view.pits[pit]}
            </button>
          );
        })}
      </div>
      <output aria-label="Near store">{view.pits[storeOf(near)]}</output>
    </div>
  );
}
