import type { ActionOf } from "knockon";
import { eventIn, Viewport } from "knockon/board";
import type { BlocksState, blocks } from "knockon/games";
import { useLog, useMatch, usePreview, useStep, useSuggestion } from "knockon/react";
import { type ReactNode, useMemo, useRef } from "react";
import { useBlocksAnimations } from "./animations.ts";
import { Block } from "./block.tsx";
import { Cells, promisingCells } from "./cells.tsx";
import { Library } from "./library.tsx";
import { type Formed, Overlay } from "./overlay.tsx";
import { idToWords, nameOfTile, ruleSetOf } from "./rule-set.ts";
import { type Selection, useSelection } from "./selection.ts";
import { piecesOf, signed } from "./wording.ts";
import "./board.css";
import "./panel.css";

export { describeSeat, describeStep, piecesOf, rules } from "./wording.ts";

type Blocks = typeof blocks;

const NO_CELLS: ReadonlySet<number> = new Set();

function promptFor(
  view: BlocksState,
  { tile, lifted, aim, tapped }: Selection,
  chain: readonly Formed[],
  points: number,
): string {
  const name = nameOfTile(view, tile);
  const again = tapped ? " Tap again to play it." : "";
  if (chain.length > 1) return `A chain of ${chain.length} for ${signed(points)}.${again}`;
  if (chain.length === 1) return `${idToWords(chain[0].rule)} for ${signed(points)}.${again}`;
  if (aim !== null && tapped) return `${name} finishes no shape here.${again}`;
  return lifted === undefined ? `Place ${name}, or pick up a block to move it.` : `Move ${name} to an empty cell.`;
}

/** The block that an action puts down, where, and the cell that it leaves, if any. */
function placementOf({ cells }: BlocksState, { type, input }: ActionOf<Blocks>) {
  return type === "place" ? { ...input, from: [] } : { tile: cells[input.from], cell: input.to, from: [input.from] };
}

export default function Board(): ReactNode {
  const { view, seat, turn, active, current, eliminated, outcome, caughtUp, kind, submit } = useMatch<Blocks>();
  const { step, coming, position } = useStep<Blocks>();
  const shownSteps = useLog<Blocks>().at(-1)?.steps ?? [];
  const root = useRef<HTMLDivElement>(null);
  const info = ruleSetOf(view);
  const open = caughtUp && kind !== "replay" && seat !== null && active.includes(seat);
  const selection = useSelection(root, view, `${position?.version} ${position?.index}`, open ? submit : null);
  const { tile, lifted, aim } = selection;
  const [given] = useSuggestion<Blocks>();
  const suggestion = selection.action ? null : given;
  const suggested = suggestion && placementOf(view, suggestion.action);
  const previewed = (usePreview<Blocks>(selection.action) ?? suggestion?.preview)?.steps ?? [];
  const chain = previewed.flatMap((step) => eventIn(step, "formed") ?? []);
  const points = (previewed.at(-1)?.stateAfter ?? view).scores[current] - view.scores[current];
  const promising = useMemo(() => (open ? promisingCells(view, tile, lifted) : NO_CELLS), [open, view, tile, lifted]);
  useBlocksAnimations(root);

  const forming = eventIn(coming, "formed");
  const formed = suggested || (caughtUp && open) ? undefined : eventIn(step, "formed");
  const firing = forming ?? formed;
  const lit = firing ? firing.rule : chain.map(({ rule }) => rule).join("\n");
  const touched = shownSteps.flatMap((shown) => piecesOf(shown).slice(0, 1));
  const recent = caughtUp ? [...new Set(touched)].filter((cell) => view.cells[cell] > 0) : [];
  const keptVisible = suggested?.cell ?? (open ? selection.cursor : (touched.at(-1) ?? selection.cursor));
  const rounds = Math.ceil(view.turnsLeft / Math.max(1, view.scores.length - eliminated.length));
  const percent = view.firstRound?.[turn - 1] ?? 100;
  const turnsLeft = rounds <= 1 ? "Last turn" : `${rounds} turns left`;

  return (
    <div
      className="blocks paneled"
      ref={root}
      data-seat={active[0] ?? current}
      data-open={open}
      {...selection.handlers}
    >
      <Viewport side={view.width} focus={[Math.floor(keptVisible / view.width), keptVisible % view.width]}>
        <fieldset className="blocks-grid" aria-label="Grid">
          <Cells view={view} entry={selection.cursor} lifted={lifted} promising={promising} />
        </fieldset>
        <Overlay
          view={view}
          ghost={aim === null ? suggested : { tile, cell: aim }}
          suggested={suggested ? [suggested.cell, ...suggested.from] : []}
          chain={chain}
          points={points}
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
              data-suggested={
                (suggested?.from.length === 0 && slot === view.offer.indexOf(suggested.tile)) || undefined
              }
              aria-pressed={open && lifted === undefined && slot === selection.slot}
            >
              {offered > 0 && <Block key={offered} look={info.looks[offered - 1]} />}
            </button>
          ))}
        </fieldset>
        <p className="blocks-prompt" role="status">
          {firing ? (
            <b>
              <span className="blocks-wave">Wave {firing.wave}</span> {idToWords(firing.rule)}
            </b>
          ) : (
            <span>{open ? promptFor(view, selection, chain, points) : outcome ? "The match is over." : ""}</span>
          )}
          {!outcome && <small>{percent === 100 ? turnsLeft : `Fair start: shapes score ${percent}%`}</small>}
        </p>
        <Library info={info} lit={lit} />
      </div>
    </div>
  );
}
