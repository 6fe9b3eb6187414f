import { eventIn, Viewport } from "knockon/board";
import type { BlocksState, blocks } from "knockon/games";
import { useLog, useMatch, usePreview, useStep } from "knockon/react";
import { type ReactNode, useMemo, useRef } from "react";
import { useBlocksAnimations } from "./animations.ts";
import { Block } from "./block.tsx";
import { Cells, promisingCells } from "./cells.tsx";
import { type Hand, useHand } from "./hand.ts";
import { kitOf, nameOfTile, spoken } from "./kit.ts";
import { Library } from "./library.tsx";
import { type Formed, Overlay, pointsOf } from "./overlay.tsx";
import { piecesOf, signed } from "./wording.ts";
import "./board.css";
import "./panel.css";

export { describeSeat, describeStep, piecesOf, rules } from "./wording.ts";

type Blocks = typeof blocks;

const NO_CELLS: ReadonlySet<number> = new Set();

function promptFor(view: BlocksState, { tile, lifted, aim, tapped }: Hand, chain: readonly Formed[]): string {
  const name = nameOfTile(view, tile);
  const again = tapped ? " Tap again to play it." : "";
  if (chain.length > 1) return `A chain of ${chain.length} for ${signed(pointsOf(chain))}.${again}`;
  if (chain.length === 1) return `${spoken(chain[0].rule)} for ${signed(chain[0].points)}.${again}`;
  if (aim !== null && tapped) return `${name} finishes no shape here.${again}`;
  return lifted === undefined ? `Place ${name}, or pick up a block to move it.` : `Move ${name} to an empty cell.`;
}

export default function Board(): ReactNode {
  const { view, seat, active, current, outcome, caughtUp, kind, submit } = useMatch<Blocks>();
  const { step, coming, position } = useStep<Blocks>();
  const shownSteps = useLog<Blocks>().at(-1)?.steps ?? [];
  const root = useRef<HTMLDivElement>(null);
  const kit = kitOf(view);
  const open = caughtUp && kind !== "replay" && seat !== null && active.includes(seat);
  const hand = useHand(root, view, `${position?.version} ${position?.index}`, open ? submit : null);
  const { tile, lifted, aim } = hand;
  const chain = usePreview<Blocks>(hand.action)?.steps.flatMap((foreseen) => eventIn(foreseen, "formed") ?? []) ?? [];
  const promising = useMemo(() => (open ? promisingCells(view, tile, lifted) : NO_CELLS), [open, view, tile, lifted]);
  useBlocksAnimations(root);

  const forming = eventIn(coming, "formed");
  const formed = caughtUp && open ? undefined : eventIn(step, "formed");
  const firing = forming ?? formed;
  const lit = firing ? firing.rule : chain.map(({ rule }) => rule).join("\n");
  const touched = shownSteps.flatMap((shown) => piecesOf(shown).slice(0, 1));
  const recent = caughtUp ? [...new Set(touched)].filter((cell) => view.cells[cell] > 0) : [];
  const inSight = open ? hand.cursor : (touched.at(-1) ?? hand.cursor);
  const rounds = Math.ceil(view.turnsLeft / view.scores.length);

  return (
    <div className="blocks paneled" ref={root} data-seat={active[0] ?? current} data-open={open} {...hand.handlers}>
      <Viewport side={view.width} focus={[Math.floor(inSight / view.width), inSight % view.width]}>
        <fieldset className="blocks-grid" aria-label="Grid">
          <Cells view={view} entry={hand.cursor} lifted={lifted} promising={promising} />
        </fieldset>
        <Overlay
          view={view}
          ghost={aim === null ? null : { tile, cell: aim }}
          chain={chain}
          forming={forming}
          formed={formed}
          recent={recent}
        />
      </Viewport>
      <div className="blocks-panel">
        <fieldset className="blocks-offer" aria-label="Offered blocks">
          {[...view.offer.entries()].map(([slot, offered]) => (
            <button
              key={slot}
              type="button"
              data-slot={slot}
              aria-label={offered > 0 ? nameOfTile(view, offered) : "Empty"}
              title={offered > 0 ? `${nameOfTile(view, offered)} (${slot + 1})` : undefined}
              aria-pressed={open && lifted === undefined && slot === hand.slot}
            >
              {offered > 0 && <Block key={offered} look={kit.looks[offered - 1]} />}
            </button>
          ))}
        </fieldset>
        <p className="blocks-prompt" role="status">
          {firing ? (
            <b>
              <span className="blocks-wave">Wave {firing.wave}</span> {spoken(firing.rule)}
            </b>
          ) : (
            <span>{open ? promptFor(view, hand, chain) : outcome ? "The match is over." : ""}</span>
          )}
          {!outcome && <small>{rounds <= 1 ? "Last turn" : `${rounds} turns left`}</small>}
        </p>
        <Library kit={kit} lit={lit} />
      </div>
    </div>
  );
}
