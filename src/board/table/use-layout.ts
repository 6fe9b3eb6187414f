// The zones of the view on the screen, read with the help of the match so far.
import type { Update } from "knockon/client";
import { useDraft, useMatch, usePlayer } from "knockon/react";
import { useMemo } from "react";
import { type PastMove, pointsIn, withAxes } from "../infer/axes.ts";
import { layoutOf } from "../infer/layout.ts";
import { keyOf } from "../infer/values.ts";
import { isGrid, type Zone } from "../infer/zones.ts";
import type { Looks } from "../looks.ts";

/** How many earlier views, and how many earlier moves on a grid, are consulted. */
const SAMPLED_VIEWS = 16;
const SAMPLED_MOVES = 4;

export interface Layout {
  readonly zones: readonly Zone[];
  /** The keys of the cells that the last action changed. */
  readonly changed: ReadonlySet<string>;
  /** Lays out another view of the match in the same way. */
  layOut(view: unknown): Zone[];
}

/** The first views and then every so many, so that the sample seldom changes. */
function sampleOf(updates: readonly Update[]): unknown[] {
  const stride = 2 ** Math.ceil(Math.log2(Math.max(1, updates.length / SAMPLED_VIEWS)));
  const sampled = updates.filter((_, order) => order < 8 || order % stride === 0);
  return [updates[0]?.steps[0]?.stateAfter, ...sampled.map(({ situation }) => situation.view)].filter(Boolean);
}

/** The keys of the cells whose contents differ between two layouts. */
export function changedCells(before: readonly Zone[], after: readonly Zone[]): Set<string> {
  const contents = (all: readonly Zone[]): [string, string][] =>
    all
      .filter(isGrid)
      .flatMap(({ things }) =>
        things.map(({ key, value, visitor }): [string, string] => [key, keyOf([value, visitor])]),
      );
  const was = new Map(contents(before));
  return new Set(contents(after).flatMap(([key, content]) => (was.has(key) && was.get(key) !== content ? key : [])));
}

export function useLayout(looks: Looks): Layout {
  const { view, version, seat: viewer, seats: occupants } = useMatch();
  const { history } = usePlayer();
  const { offers } = useDraft();
  const seats = occupants.length;
  const shown = version - history[0].version;

  const { layOut, past, previous } = useMemo(() => {
    const updates = history.slice(0, shown + 1);
    const earlier = sampleOf(updates);
    const layOut = (other: unknown): Zone[] => layoutOf(other, { looks, seats, viewer, earlier });
    const past = [...updates.keys()]
      .filter((at) => at > 0 && pointsIn(updates[at].steps[0]?.action?.input).length > 0)
      .slice(0, SAMPLED_MOVES)
      .map((at) => ({
        input: updates[at].steps[0].action?.input,
        before: layOut(updates[at - 1].situation.view),
        after: layOut(updates[at].steps[0].stateAfter),
      }));
    return { layOut, past, previous: shown > 0 ? layOut(updates[shown - 1].situation.view) : [] };
  }, [history, shown, looks, seats, viewer]);

  return useMemo(() => {
    const offered = offers.map(({ prompt }) => prompt);
    const zones = layOut(view).map((zone) => {
      if (!isGrid(zone)) return zone;
      const same = (others: readonly Zone[]) => others.filter(isGrid).find(({ key }) => key === zone.key);
      const moves = past.map(({ input, before, after }) => ({ input, before: same(before), after: same(after) }));
      return withAxes(
        zone,
        offered,
        moves.filter((move): move is PastMove => !!move.before && !!move.after),
      );
    });
    return { zones, layOut, changed: changedCells(previous, zones) };
  }, [layOut, past, previous, view, offers]);
}
