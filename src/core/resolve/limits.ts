// Counts the uses of rules that have a `limit`.
import type { LiveMatch, Use } from "../model/engine-state.ts";
import type { Id, Seat } from "../model/match.ts";
import type { Limit, Visible } from "../model/rules.ts";

/** The name under which one user's uses of one rule are counted. */
export const useKey = (kind: string, rule: string, user: Id | null): string => `${kind} ${rule} ${user}`;

export function isSpent(match: LiveMatch, limit: Limit, key: string): boolean {
  return (match.engine.uses[key]?.count ?? 0) >= (limit.times ?? 1);
}

/** Who knows that a rule has been used: everybody if it is public, else its user alone. */
export function knownTo(rule: Visible, user: Seat | null | undefined): Use["knownTo"] {
  return rule.public === true ? "all" : (user ?? null);
}

export function spend(match: LiveMatch, limit: Limit, key: string, known: Use["knownTo"]): void {
  // A spread with a computed key would make a new hidden class each time.
  const uses: Record<string, Use> = Object.assign({}, match.engine.uses);
  uses[key] = { count: (uses[key]?.count ?? 0) + 1, per: limit.per, knownTo: known };
  match.engine.uses = uses;
}

export function keepUses(uses: Record<string, Use>, keep: (use: Use) => boolean): Record<string, Use> {
  const kept: Record<string, Use> = {};
  for (const key in uses) if (keep(uses[key])) kept[key] = uses[key];
  return kept;
}

/** Forgets the uses that were counted per this period or event. */
export function resetUses(match: LiveMatch, per: string): void {
  const { uses } = match.engine;
  for (const key in uses) {
    if (uses[key].per !== per) continue;
    match.engine.uses = keepUses(uses, (use) => use.per !== per);
    return;
  }
}
