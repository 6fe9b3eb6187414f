import type { Match, Stopped } from "knockon/patterns";
import type { ReactNode } from "react";
import { count } from "../words.ts";
import type { TestRun } from "./test-run.ts";

/** A match to point out on the test grid, on the frame before its wave. */
export interface Highlight {
  readonly frame: number;
  readonly match: Match;
  readonly by?: Match;
}

const ENDINGS: Record<Stopped, string> = {
  settled: "Settled",
  cycle: "Stopped: the grid came back to how it was, and would go round for ever",
  depth: "Stopped at the limit",
  cancelled: "Cancelled",
};

const MOST_LISTED = 40;

const at = ({ anchor }: Match): string => `(${anchor.x}, ${anchor.y})`;

export function WaveLog({
  run,
  highlight,
  onHighlight,
}: {
  run: TestRun;
  highlight: Highlight | null;
  onHighlight(highlight: Highlight): void;
}): ReactNode {
  const { waves, stopped, score } = run;
  if (waves.length === 0) return <p className="muted small">Nothing has fired.</p>;
  return (
    <>
      <ol className="plain-list studio-waves">
        {waves.map(({ wave, fired, beaten, drops = [] }) => (
          <li key={wave}>
            <span className="eyebrow">Wave {wave}</span>
            <ul className="plain-list">
              {[...fired, ...beaten].slice(0, MOST_LISTED).map((match) => {
                const by = "by" in match ? match.by : undefined;
                return (
                  <li key={`${match.id} ${JSON.stringify(match.cells)}`} data-beaten={by && true}>
                    <button
                      type="button"
                      aria-pressed={highlight?.match === match}
                      onClick={() => onHighlight({ frame: wave - 1, match, by })}
                    >
                      <span>
                        <b>{match.id}</b> {by ? `lost to ${by.id}` : `fired at ${at(match)}`}
                      </span>
                      {"score" in match && match.score !== 0 && <span className="badge accent">{match.score}</span>}
                    </button>
                  </li>
                );
              })}
              {fired.length + beaten.length > MOST_LISTED && (
                <li className="muted small">and {fired.length + beaten.length - MOST_LISTED} more</li>
              )}
              {drops.length > 0 && <li className="muted studio-fell">{count(drops.length, "tile")} fell</li>}
            </ul>
          </li>
        ))}
      </ol>
      <p className={stopped === "settled" ? "muted small" : "notice warn"}>
        {ENDINGS[stopped]}. {count(waves.length, "wave")}, with a score of {score}.
      </p>
    </>
  );
}
