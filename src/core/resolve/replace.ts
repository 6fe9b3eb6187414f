import { copy, quote } from "../json/json.ts";
import type { GameEvent } from "../model/match.ts";
import { misuse } from "../model/result.ts";
import type { Replacer } from "../model/rules.ts";
import { knownTo, spend, useKey } from "./limits.ts";
import { type Candidate, candidatesFor, isUsedUp } from "./listeners.ts";
import type { Run } from "./run.ts";

/** Offers an event to the replacers, in the order of triggers, each once. */
export function propose(run: Run, proposal: GameEvent): GameEvent | null {
  const rules = run.compiled.replacersOn.get(proposal.type);
  if (rules === undefined) return proposal;
  const { ruleKind, ruleId, replacing } = run;
  const met = replacing ? replacing.slice() : [];
  let event: GameEvent | null = proposal;
  // The list is made anew after each, since a changed event may concern other reactors.
  next: while (event !== null) {
    const candidates: Candidate<Replacer>[] | null = candidatesFor(run, "replacer", rules, event);
    if (candidates === null) break;
    for (const { rule, reactor } of candidates) {
      const id = reactor?.id ?? null;
      const key = useKey("replacer", rule.id, id);
      if (met.includes(key) || isUsedUp(run, "replacer", rule, id)) continue;
      if (met.push(key) > run.compiled.maxSteps)
        misuse(`replacers of "${proposal.type}" keep making more of themselves.`);
      if (rule.limit) spend(run.match, rule.limit, key, knownTo(rule, reactor?.owner));
      run.enter("replacer", rule.id);
      run.replacing = met;
      event = rule.replace(run.match.state, copy(event), reactor, run.ctx);
      if (event !== null && event?.type !== proposal.type) {
        misuse(`replace must return a "${proposal.type}" event or null, and returned ${quote(event)}.`);
      }
      continue next;
    }
    break;
  }
  run.replacing = replacing;
  run.enter(ruleKind, ruleId);
  return event;
}
