import { type Game, type Match, type Simulation, simulate } from "knockon";
import { positionKey } from "../../lab/position.ts";

/** How many sequences of actions there are of each length from 0 or, if `distinct`, how many positions. */
export function perft(
  game: Game,
  match: Match,
  depth: number,
  distinct: boolean,
  onProgress: (visited: number) => void,
): number[] {
  const counts = Array.from({ length: depth + 1 }, () => 0);
  const seen = counts.map(() => new Set<string>());
  let visited = 0;

  function visit(simulation: Simulation, ply: number): void {
    if (distinct) {
      const key = positionKey(game, simulation.match);
      if (seen[ply].has(key)) return;
      seen[ply].add(key);
    }
    counts[ply]++;
    if (++visited % 2 ** 17 === 0) onProgress(visited);
    if (ply === depth || simulation.match.outcome) return;
    const actions = simulation.legalActions();
    if (!distinct && ply === depth - 1) {
      counts[depth] += actions.length;
      return;
    }
    for (const action of actions) {
      const next = simulation.clone();
      next.apply(action);
      visit(next, ply + 1);
    }
  }

  visit(simulate(game, match), 0);
  return counts;
}
