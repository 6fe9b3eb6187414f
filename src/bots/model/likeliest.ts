// Lists the actions that a policy likes best, without listing the rest, of which a form may have millions.

import type { Match, Random } from "knockon";
import { hashAction } from "../search/hash.ts";
import type { Choice, Player, Ply } from "./player.ts";

/** Each move's chance is blurred by a factor of up to e to this power, so that the list differs each time. */
const BLUR = 1.5;
/** Of the tries, this many for each action that is wanted may be refused by the rules, or repeat an action. */
const TRIES_EACH = 3;

/** A ply that has been reached, and its moves that have not been followed. */
interface Branch {
  readonly ply: Ply;
  readonly path: Choice["path"];
  /** By move, or 0 once it has been followed. */
  readonly weights: number[];
  /** The move with the highest weight. */
  next: number;
  /** The weight of the way here, and a guess at that of the decisions which follow. */
  readonly before: number;
  after: number;
}

function heaviest(weights: readonly number[]): number {
  let best = 0;
  for (let place = 1; place < weights.length; place++) if (weights[place] > weights[best]) best = place;
  return best;
}

/** Up to `count` different actions, the likeliest about first. `first` must be of the position that the player last read. */
export function* likeliestActions(
  player: Player,
  match: Match,
  first: Ply,
  count: number,
  random: Random,
): Generator<Choice> {
  const { seat } = player.position;
  const branches: Branch[] = [];
  const reach = (ply: Ply, path: Choice["path"], before: number): Branch => {
    const weights = ply.chances.map((chance) => (chance + 1e-6) * Math.exp(-BLUR * random.next()));
    branches.push({ ply, path, weights, next: heaviest(weights), before, after: 1 });
    return branches[branches.length - 1];
  };
  const promise = ({ before, weights, next, after }: Branch): number => before * weights[next] * after;
  const found = new Set<number>();
  reach(first, [], 1);
  for (let tries = 0; found.size < count && tries < TRIES_EACH * count; tries++) {
    let branch = branches.reduce((best, each) => (promise(each) > promise(best) ? each : best));
    if (promise(branch) === 0) return;
    // Each try goes all the way to an action, by the likeliest moves from this branch on.
    const taken: [Branch, weight: number][] = [];
    for (;;) {
      const { ply, weights, next: place } = branch;
      const weight = branch.before * weights[place];
      const path: Choice["path"] = [...branch.path, [ply, place]];
      weights[place] = 0;
      branch.next = heaviest(weights);
      taken.push([branch, weight]);
      const next = player.follow(ply, place, match, seat);
      if (next !== null && "moves" in next) {
        branch = reach(next, path, weight);
        continue;
      }
      for (const [each, reached] of taken) each.after = weight / reached;
      if (next !== null && found.size < found.add(hashAction(next, seat)).size) yield { action: next, path };
      break;
    }
  }
}
