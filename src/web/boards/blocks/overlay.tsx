import type { EventOfType } from "knockon";
import type { BlocksEvent, BlocksState } from "knockon/games";
import type { CSSProperties, ReactNode } from "react";
import { Block } from "./block.tsx";
import { ruleSetOf } from "./rule-set.ts";
import { signed } from "./wording.ts";

export type Formed = EventOfType<BlocksEvent, "formed">;

interface OverlayProps {
  view: BlocksState;
  /** The block in hand over the cell that is aimed at, and the chain that it would set off. */
  ghost: { tile: number; cell: number } | null;
  chain: readonly Formed[];
  /** All that the move would score. */
  points: number;
  /** The shape whose blocks are about to merge, and the one that just has. */
  forming: Formed | undefined;
  formed: Formed | undefined;
  /** The cells that the last turn filled. */
  recent: readonly number[];
  /** The cells of the action that a hint or a review points at. */
  suggested: readonly number[];
}

/** All that is drawn over the cells. It takes no input, and the prompt says the same in words. */
export function Overlay({ view, ghost, chain, points, forming, formed, recent, suggested }: OverlayProps): ReactNode {
  const { looks } = ruleSetOf(view);
  const at = (cell: number): CSSProperties =>
    ({ "--x": cell % view.width, "--y": Math.floor(cell / view.width) }) as CSSProperties;
  const waves = new Map(chain.toReversed().flatMap(({ cells, wave }) => cells.map((cell) => [cell, wave])));
  const last = chain.findLast(({ product }) => product)?.product;
  const isDeep = chain.some(({ wave }) => wave > 1);
  /** In a cell's column, at the top of the chain, so that a label there hides none of it. */
  const over = (cell: number): CSSProperties =>
    at(view.width * Math.floor(Math.min(cell, ...waves.keys()) / view.width) + (cell % view.width));
  return (
    <div className="blocks-overlay" aria-hidden="true">
      {recent.map((cell) => (
        <span key={cell} className="blocks-recent" style={at(cell)} />
      ))}
      {ghost && (
        <span className="blocks-ghost" style={at(ghost.cell)}>
          <Block look={looks[ghost.tile - 1]} />
        </span>
      )}
      {[...waves].map(([cell, wave]) => (
        <span key={cell} className="blocks-ring" style={at(cell)} data-wave={isDeep ? wave : undefined} />
      ))}
      {suggested.map((cell) => (
        <span key={cell} data-suggested style={at(cell)} />
      ))}
      {ghost && chain.length > 0 && (
        <span className="blocks-tag" style={over(ghost.cell)}>
          <b>
            {last && <Block look={looks[last.tile - 1]} />}
            {signed(points)}
          </b>
        </span>
      )}
      {forming?.cells.map((cell) => (
        <span key={cell} className="blocks-ring blocks-forming" style={at(cell)} />
      ))}
      {formed && !forming && (
        <>
          <span className="blocks-burst" style={at(formed.product?.cell ?? formed.anchor)} />
          <span
            className="blocks-tag blocks-pop"
            style={at(formed.product?.cell ?? formed.anchor)}
            data-seat={formed.seat}
          >
            <b>
              {signed(formed.points)}
              {formed.wave > 1 && <small>wave {formed.wave}</small>}
            </b>
          </span>
        </>
      )}
    </div>
  );
}
