import type { Action } from "knockon";
import { useMatch, usePreview } from "knockon/react";
import { type ReactNode, useMemo, useState } from "react";
import { describeAction } from "../match/wording.ts";

import { Button } from "../ui/index.ts";
import { count } from "../words.ts";
import "./inspector.css";

const MOST_SHOWN = 60;
const FILTER_FROM = 16;

/** A button for each legal action. A mouse or a keyboard previews by pointing; a finger by its first tap. */
export function LegalActions(): ReactNode {
  const { legalActions, submit, outcome, kind, seat, game } = useMatch();

  const [filter, setFilter] = useState("");
  const [pointed, setPointed] = useState<Action | null>(null);
  const [tapped, setTapped] = useState<Action | null>(null);
  const aimed = pointed ?? tapped;
  usePreview(aimed && legalActions.includes(aimed) ? aimed : null);
  const all = useMemo(
    () => legalActions.map((action, key) => ({ action, key, text: describeAction(action) })),
    [legalActions],
  );
  if (all.length === 0) {
    const why = outcome
      ? "The match is over."
      : kind === "replay" || seat === null
        ? "You are watching."
        : "None just now.";
    return <p className="muted small">{why}</p>;
  }
  const words = all.length < FILTER_FROM ? [] : filter.toLowerCase().split(/\s+/);
  const found = all.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));

  function choose(action: Action, byTouch: boolean): void {
    setTapped(byTouch && tapped !== action ? action : null);
    if (!byTouch || tapped === action) void submit(action);
  }

  return (
    <div className="stack">
      {all.length >= FILTER_FROM && (
        <input
          className="input"
          type="search"
          aria-label="Filter the actions"
          placeholder={`Filter ${all.length} actions`}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      <div className="legal row">
        {found.slice(0, MOST_SHOWN).map(({ action, key, text }) => (
          <Button
            key={key}
            className={tapped === action ? "primary" : ""}
            onClick={({ nativeEvent }) =>
              choose(action, !!game && (nativeEvent as PointerEvent).pointerType === "touch")
            }
            onPointerEnter={({ pointerType }) => pointerType === "mouse" && setPointed(action)}
            onPointerLeave={() => setPointed(null)}
            onFocus={() => setPointed(action)}
            onBlur={() => setPointed(null)}
          >
            {text}
          </Button>
        ))}
      </div>
      {tapped && legalActions.includes(tapped) && <p className="muted small">Tap it again to play it.</p>}
      {found.length === 0 && <p className="muted small">No legal action has those words.</p>}
      {found.length > MOST_SHOWN && (
        <p className="muted small">Filter to reach {count(found.length - MOST_SHOWN, "more action")}.</p>
      )}
    </div>
  );
}
