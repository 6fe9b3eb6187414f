import { type Action, type Game, type Match, type Seat, type Simulation, simulate } from "knockon";
import { completions, draftOf } from "../../bots/moves/draft.ts";
import { optionsIn } from "../../bots/moves/options.ts";
import { positionKey } from "../../bots/search/position.ts";
import { listUpTo, traitsOf } from "../../core/internal.ts";

/**
 * How many sequences of actions there are of each length from 0 or, if `distinct`, how many positions. Seats that act at
 * once do so in order, and an action out of turn is a branch like any other.
 */
export function perft(
  game: Game,
  match: Match,
  depth: number,
  distinct: boolean,
  onProgress: (visited: number) => void,
): number[] {
  const counts = Array.from({ length: depth + 1 }, () => 0);
  const seen = counts.map(() => new Set<string>());
  const { forms, anytime } = traitsOf(game);
  let visited = 0;

  function visit(simulation: Simulation, ply: number): void {
    const { active, seats, outcome } = simulation.match;
    if (distinct) {
      const key = positionKey(game, simulation.match);
      if (seen[ply].has(key)) return;
      seen[ply].add(key);
    }
    counts[ply]++;
    if (++visited % 2 ** 17 === 0) onProgress(visited);
    if (ply === depth || outcome) return;
    branch(simulation, active[0], ply);
    for (let seat = 0; anytime && seat < seats; seat++) if (!active.includes(seat)) branch(simulation, seat, ply);
  }

  function branch(simulation: Simulation, seat: Seat, ply: number): void {
    const isLast = !distinct && ply === depth - 1;
    const take = (action: Action): void => {
      const next = simulation.clone();
      next.apply(action, seat);
      visit(next, ply + 1);
    };
    const options = forms ? optionsIn(game, simulation.match, seat) : null;
    const listed = options?.listed ?? simulation.legalActions(seat);
    if (isLast) counts[depth] += listed.length;
    else listed.forEach(take);
    for (const type of options?.forms ?? []) {
      // Asked for no input, a form counts more than one only if it can count them all without building them.
      const known = isLast ? listUpTo(game, simulation.match, seat, 0, [type]).count : 0;
      if (known > 1) counts[depth] += known;
      else {
        for (const action of completions(game, simulation.match, seat, draftOf(type))) {
          if (isLast) counts[depth]++;
          else take(action);
        }
      }
    }
  }

  visit(simulate(game, match), 0);
  return counts;
}
