import { Icon } from "knockon/board";
import type { MazeState, MazeTile } from "knockon/games";
import type { ReactNode } from "react";
import { describeTile, Gem, Tile, turned } from "./art.tsx";

interface SpareProps {
  tile: MazeTile;
  /** Quarter turns clockwise. They only add up, so that the picture never spins back. */
  quarters: number;
  hasGem: boolean;
  /** Left out while it cannot be turned. */
  onTurn: (() => void) | undefined;
}

export function Spare({ tile, quarters, hasGem, onTurn }: SpareProps): ReactNode {
  const label = `Turn the spare tile, now ${describeTile(turned(tile, quarters))}${hasGem ? ", with the gem on it" : ""}`;
  return (
    <button type="button" className="maze-spare" aria-label={label} disabled={!onTurn} onClick={onTurn}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <g className="maze-turning" style={{ rotate: `${90 * quarters}deg` }}>
          <Tile tile={tile} />
        </g>
        {hasGem && <Gem />}
      </svg>
      <span className="maze-turn-mark">
        <Icon name="again" />
      </span>
    </button>
  );
}

/** Each seat's gems, as a row of sockets to fill. `out` counts the seats that have left the race. */
export function Race({ view: { scores, target, turnsLeft }, out }: { view: MazeState; out: number }): ReactNode {
  const rounds = Math.ceil(turnsLeft / Math.max(1, scores.length - out));
  return (
    <div className="maze-race">
      {[...scores.entries()].map(([seat, score]) => (
        <p key={seat} data-seat={seat} aria-hidden="true">
          <b>{seat + 1}</b>
          {target > 7 && `${score} of ${target}`}
          {[...Array(target > 7 ? 0 : target).keys()].map((socket) => (
            <svg key={socket} viewBox="-34 -32 68 68" data-filled={socket < score} aria-hidden="true">
              <Gem />
            </svg>
          ))}
        </p>
      ))}
      {rounds <= 10 && rounds > 0 && (
        <span className="badge warn">{rounds === 1 ? "Last round" : `${rounds} rounds left`}</span>
      )}
    </div>
  );
}
