// Turns a profile into sentences on what would help most.
import type { Game } from "knockon";
import type { Breakdown, Profile, RuleTime } from "./profile.ts";

/** A rule with a smaller share is not worth changing. */
const LEAST_SHARE = 0.1;
const MOST_TIPS = 3;
const LONG_LIST = 500;
const MANY_REACTORS = 8;
const LARGE_STATE_BYTES = 10_000;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function adviceFor(game: Game, { playouts, search, stateBytes }: Omit<Profile, "advice">): string[] {
  const costliest = [
    ...playouts.rules.map((rule) => ({ rule, of: "a playout" })),
    ...(search?.rules.map((rule) => ({ rule, of: "a search" })) ?? []),
  ]
    .filter(({ rule }) => rule.share >= LEAST_SHARE)
    .sort((a, b) => b.rule.share - a.rule.share);
  const tips = new Map<string, string>();
  for (const { rule, of } of costliest) {
    const name = `${rule.part} of ${rule.owner}`;
    if (!tips.has(name)) tips.set(name, `${name} takes ${percent(rule.share)} of ${of}. ${remedy(game, rule)}`);
  }
  const advice = [...tips.values()].slice(0, MOST_TIPS);
  // The sampling profiler does not tell which rule called a function, so this is a tip of its own.
  const [helper] = [...helpersIn(playouts, "a playout"), ...(search ? helpersIn(search, "a search") : [])].sort(
    (a, b) => b.share - a.share,
  );
  if (helper)
    advice.push(`Inside the rules, the function ${helper.name} takes ${percent(helper.share)} of ${helper.of}.`);
  if (search && search.engine > 0.5 && stateBytes > LARGE_STATE_BYTES) {
    advice.unshift(
      `The engine takes ${percent(search.engine)} of a search, and copies the state's ${Math.round(stateBytes / 1000)} kB for each iteration. Keep what never changes, such as the cards' text, out of the state, and use lists of numbers for large boards.`,
    );
  }
  return advice.length > 0
    ? advice
    : [`No rule takes ${percent(LEAST_SHARE)} of the time, so no one change will help much.`];
}

/** The costly functions that are not rules themselves. */
function helpersIn({ rules, functions }: Breakdown, of: string): { name: string; share: number; of: string }[] {
  return functions
    .filter(({ name, share }) => share >= LEAST_SHARE && !rules.some(({ part }) => part === name))
    .map(({ name, share }) => ({ name, share, of }));
}

function remedy(game: Game, { owner, part, listed }: RuleTime): string {
  const name = owner.slice(owner.indexOf('"') + 1, -1);
  const length = Math.round(listed ?? 0);
  if (part === "choices" && length >= LONG_LIST) {
    return `It lists ${length} inputs each time. Describe them with a form, which is never listed.`;
  }
  if (((part === "choices" && length > 1) || part === "input") && !game.actions[name].pick) {
    return "A playout needs only one input: add pick, which can draw a candidate at random and test that one alone.";
  }
  const listener = (owner.startsWith("trigger") ? game.triggers : game.replacers)?.find(({ id }) => id === name);
  if (part === "reactors" && length >= MANY_REACTORS && !listener?.find) {
    return `Its ${length} reactors are listed again for each one that fires. Add find.`;
  }
  return GENERAL[part] ?? "Look in it for copies of the state, and for work that a table could save.";
}

const GENERAL: Readonly<Record<string, string>> = {
  reactors: "It runs for every event that the rule is on, so listen to as few types as you can.",
  when: "It runs twice for each firing, so put its cheapest test first.",
  tidy: "It runs after every step, so return early when there is nothing to tidy.",
  sample:
    "It runs for each iteration, on the same view. The engine copies its result, so it need not copy what it leaves unchanged.",
  view: "It need not copy what it does not hide.",
  evaluate:
    "It runs for each seat in each iteration. Keep running totals in the state, and leave out terms that seldom decide.",
  search: "On a large grid, add changedBy to gridPatterns. Near rules with a wide radius cost the most.",
};
