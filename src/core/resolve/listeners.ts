// Finds the triggers or replacers that hear an event, and puts them in order.
import { listensIn } from "../define/compile.ts";
import { quote } from "../json/json.ts";
import type { GameEvent, Id } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import type { Listener, Reactor } from "../model/rules.ts";
import { isSpent, useKey } from "./limits.ts";
import type { Run } from "./run.ts";

export type ListenerKind = "trigger" | "replacer";

/** A rule, and a reactor that it would fire for. */
export interface Candidate<Rule = Listener> {
  readonly rule: Rule;
  readonly reactor: Reactor | undefined;
  readonly rank: number;
}

/** Who hears an event now: the subject, then by seat from the lead, by position and by rule. Null if nobody does. */
export function candidatesFor<Rule extends Listener>(
  run: Run,
  kind: ListenerKind,
  rules: readonly Rule[],
  event: GameEvent,
): Candidate<Rule>[] | null {
  const { state, phase } = run.match;
  let found: Candidate<Rule>[] | null = null;
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i];
    run.enter(kind, rule.id);
    if (!listensIn(rule, phase)) run.recorder?.misses?.add(rule.id, null, event, "other-phase");
    else if (rule.reactors !== undefined) {
      const reactors = listOf(rule.reactors(state, event));
      if (reactors.length === 0) run.recorder?.misses?.add(rule.id, null, event, "no-reactor");
      else found = withReactors(run, found, rule, event, reactors);
    } else if (rule.when !== undefined && !rule.when(state, event, undefined))
      run.recorder?.misses?.add(rule.id, null, event, "condition");
    else found = withCandidate(found, { rule, reactor: undefined, rank: run.match.seats });
  }
  // The sort is stable, and rules were taken in their order. It is slow to start, even on a list of one.
  return found === null || found.length === 1 ? found : found.sort(byRank);
}

/** Adds those of a rule's reactors that meet its condition. */
function withReactors<Rule extends Listener>(
  run: Run,
  found: Candidate<Rule>[] | null,
  rule: Rule,
  event: GameEvent,
  reactors: readonly (Reactor | undefined)[],
): Candidate<Rule>[] | null {
  for (let r = 0; r < reactors.length; r++) {
    const reactor = reactors[r];
    if (typeof reactor?.id !== "string" && typeof reactor?.id !== "number")
      return misuse(`a reactor needs an id, and ${quote(reactor)} has none.`);
    if (rule.when && !rule.when(run.match.state, event, reactor))
      run.recorder?.misses?.add(rule.id, reactor.id, event, "condition");
    else found = withCandidate(found, { rule, reactor, rank: rankOf(run, reactor, event) });
  }
  return found;
}

function withCandidate<T>(found: T[] | null, candidate: T): T[] {
  // Most events have one listener or none, and a first `push` would make room for many.
  if (found === null) return [candidate];
  found.push(candidate);
  return found;
}

/** A game without types may give any iterable. */
const listOf = <T>(items: readonly T[]): readonly T[] => (Array.isArray(items) ? items : [...items]);

function rankOf({ match, lead }: Run, reactor: Reactor, event: GameEvent): number {
  const { seats } = match;
  if (reactor.id === event.subject) return -1;
  if (typeof reactor.owner !== "number") return seats;
  return ((reactor.owner - lead) * match.engine.order.direction + seats) % seats;
}

function byRank(a: Candidate, b: Candidate): number {
  return a.rank - b.rank || (a.reactor?.position ?? 0) - (b.reactor?.position ?? 0);
}

/** The reactor with this id as the rule sees it now: undefined for the game's own rule, null if gone. */
export function reactorNow(run: Run, rule: Listener, event: GameEvent, id: Id | null): Reactor | undefined | null {
  if (id === null) return undefined;
  if (rule.find) return rule.find(run.match.state, event, id) ?? null;
  for (const reactor of rule.reactors?.(run.match.state, event) ?? []) if (reactor?.id === id) return reactor;
  return null;
}

export function isUsedUp(run: Run, kind: ListenerKind, rule: Listener, id: Id | null): boolean {
  return rule.limit !== undefined && isSpent(run.match, rule.limit, useKey(kind, rule.id, id));
}
