// Playing on the test grid by two picks: the cell that moves, and where it goes.
import type { Matcher, RuleSet } from "knockon/patterns";
import { useMemo, useState } from "react";
import { count, listOf } from "../words.ts";
import type { Scene } from "./draft.ts";
import { areNeighbours, firstSwap, manualMoves, type Option, swapsFrom } from "./play.ts";

export interface Picking {
  readonly picked: number | null;
  /** The cells that may be picked next, where that is worth showing. */
  readonly targets: readonly number[];
  readonly message: string;
  /** Gives the move that this pick completes, if any. */
  pick(cell: number): Option | undefined;
  /** Picks the first cell of some move. Undefined if there is none. */
  readonly hint: (() => void) | undefined;
}

/** "3 Peg": the tiles on the grid that some rule names. */
function tilesLeft({ tiles, rules }: RuleSet, { cells }: Scene): string {
  const named = JSON.stringify(rules);
  const counts = tiles.map((name, i) => [cells.filter((tile) => tile === i + 1).length, name] as const);
  return listOf(
    counts.filter(([left, name]) => left > 0 && named.includes(JSON.stringify(name))).map((pair) => pair.join(" ")),
  );
}

/** `scene` is the grid at rest. With no `mode`, nothing is worked out. */
export function usePicking(mode: "swap" | "move" | null, matcher: Matcher | null, scene: Scene): Picking {
  const [state, setState] = useState<{ cells: unknown; picked: number | null; wasRefused?: boolean } | null>(null);
  const { picked = null, wasRefused = false } = state?.cells === scene.cells && mode !== null ? state : {};
  const select = (cell: number | null, refused = false): void =>
    setState({ cells: scene.cells, picked: cell, wasRefused: refused });
  // Swaps are found cell by cell, since trying them all is slow on a large grid. One is enough for a hint.
  const moves = useMemo(() => {
    if (!matcher || mode === null) return [];
    return mode === "move" ? manualMoves(matcher, scene) : [firstSwap(matcher, scene) ?? []].flat();
  }, [mode, matcher, scene]);
  const optionsFrom = (cell: number): Option[] =>
    mode === "swap" && matcher ? swapsFrom(matcher, scene, cell) : moves.filter(({ from }) => from === cell);
  const options = picked === null ? [] : optionsFrom(picked);

  function pick(cell: number): Option | undefined {
    const own = optionsFrom(cell);
    const chosen =
      options.find(({ to }) => to === cell) ?? (own.length === 1 && own[0].to === cell ? own[0] : undefined);
    if (chosen || cell === picked) select(null);
    else if (mode === "swap" && picked !== null && areNeighbours(picked, cell, scene.width)) select(null, true);
    else if (mode === "move" && own.length === 0) select(null, true);
    else select(cell);
    return chosen;
  }

  function describe(): string {
    if (mode === "swap") {
      if (moves.length === 0) return "No swap completes a rule. Deal again.";
      return wasRefused
        ? "That swap completes no rule."
        : picked === null
          ? "Pick a tile, then its neighbour."
          : "Pick a neighbour.";
    }
    const left = matcher && mode ? tilesLeft(matcher.ruleSet, scene) : "";
    if (moves.length === 0) return `No move is left${left && `, with ${left} on the grid`}.`;
    if (wasRefused) return "No move begins there.";
    return picked === null
      ? `Pick a marked cell: ${count(moves.length, "move")} to choose from.`
      : "Pick where it goes.";
  }

  const targets = picked !== null ? options.map(({ to }) => to) : mode === "move" ? moves.map(({ from }) => from) : [];
  return {
    picked,
    targets,
    message: describe(),
    pick,
    hint: moves.length > 0 ? () => select(moves[0].from) : undefined,
  };
}
