// Explains a rule at one cell: runs one wave on a copy of the grid and, if the rule had no match, asks for its closest.
import { runChain, type Wave } from "./chain.ts";
import type { Finder } from "./finder.ts";
import { type Grid, type Point, pointOf } from "./grid.ts";
import type { CompiledRule } from "./kinds/rule.ts";
import { type Match, matchOf } from "./match.ts";

/** A cell that keeps a rule from matching, with what it holds and what it should, in words. */
export interface Spoiler extends Point {
  readonly found: string;
  readonly wanted: string;
}

/** What a rule would do if a cell had just changed. `message` says it in a sentence. */
export type WhyNot = { readonly message: string } & (
  | { readonly verdict: "fires"; readonly match: Match }
  | { readonly verdict: "beaten"; readonly match: Match; readonly by: Match }
  /** `match` is the closest placement. A group or near match that is only too small has no spoilers. */
  | { readonly verdict: "spoiled"; readonly match: Match; readonly spoilers: readonly Spoiler[] }
  /** The rule has no room there, or is a custom rule that found nothing. */
  | { readonly verdict: "absent" }
);

const at = ({ x, y }: Point): string => `(${x}, ${y})`;

function advantage(winner: Match, loser: Match): string {
  if (winner.priority !== loser.priority) return `its priority is ${winner.priority}, against ${loser.priority}`;
  if (winner.cells.length !== loser.cells.length)
    return `it has ${winner.cells.length} cells, against ${loser.cells.length}`;
  return winner.id === loser.id ? "it comes first in reading order" : "the two rank alike, and its id comes first";
}

export function whyNot(finder: Finder, rule: CompiledRule, tiles: readonly string[], grid: Grid, cell: number): WhyNot {
  const { id } = rule;
  const { width, height } = grid;
  const waves: Wave[] = [];
  const onWave = (wave: Wave): void => void waves.push(wave);
  runChain(finder, { width, height, cells: Array.from(grid.cells) }, [cell], { maxDepth: 1, onWave });

  const fired = waves[0]?.fired.find((match) => match.id === id);
  if (fired) {
    const { wave: _wave, score: _score, ...match } = fired;
    return { verdict: "fires", match, message: `${id} fires, with its anchor at ${at(match.anchor)}.` };
  }
  const beaten = waves[0]?.beaten.find((match) => match.id === id);
  if (beaten) {
    const { by, ...match } = beaten;
    const message = `${id} matches, but ${by.id} at ${at(by.anchor)} takes its cells first: ${advantage(by, match)}.`;
    return { verdict: "beaten", match, by, message };
  }

  const asked = pointOf(cell, width);
  const attempt = rule.closest(grid, asked.x, asked.y);
  if (attempt === null) return { verdict: "absent", message: `${id} has no placement that covers ${at(asked)}.` };
  const match = matchOf({ ...attempt, rule, turn: 0 }, width);
  if (rule.manual && attempt.wrongCells.length === 0) {
    return {
      verdict: "fires",
      match,
      message: `${id} fires if a player chooses it, with its anchor at ${at(match.anchor)}.`,
    };
  }
  const spoilers = attempt.wrongCells.map(({ cell, wanted }) => ({
    ...pointOf(cell, width),
    found: tiles[grid.cells[cell] - 1] ?? "empty",
    wanted,
  }));
  const faults = spoilers.map((spoiler) => `${at(spoiler)} is ${spoiler.found} and must be ${spoiler.wanted}`);
  const message = `${id} does not match at ${at(asked)}: ${attempt.reason ?? faults.join("; ")}.`;
  return { verdict: "spoiled", match, spoilers, message };
}
