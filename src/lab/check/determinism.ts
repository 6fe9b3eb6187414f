// Checks that an action has the same result when it is repeated, restored from JSON, simulated, or run without `find`.
import { type Action, act, type Game, type Match, type Played, type Result, type Seat, simulate } from "knockon";
import { comparable, copy, quote } from "../../core/internal.ts";
import type { CheckEnv } from "./finding.ts";
import { differences, showPath } from "./paths.ts";

/** Where a second playing differs from the first, as words, or "" if it does not. */
export function divergence({ match, steps }: Played, again: Result<Played>): string {
  if (!again.ok) return `the second time it failed (${again.error.message})`;
  const told = (list: Played["steps"]) => list.map(({ stateAfter, ...step }) => step);
  const [found] = differences(
    { ...comparable(match), steps: told(steps) },
    { ...comparable(again.value.match), steps: told(again.value.steps) },
  );
  return found ? `${showPath("", found.path).slice(1)} was ${quote(found.a)}, then ${quote(found.b)}` : "";
}

const withoutFinds = new WeakMap<Game, Game | null>();

/** The game with no `find` shortcuts, or null if it has none anyway. */
function withoutFind(game: Game): Game | null {
  if (!withoutFinds.has(game)) {
    const { triggers = [], replacers = [] } = game;
    const plain = <Rule extends { find?: unknown }>({ find, ...rule }: Rule) => rule;
    const any = [...triggers, ...replacers].some((rule) => rule.find);
    withoutFinds.set(game, any ? { ...game, triggers: triggers.map(plain), replacers: replacers.map(plain) } : null);
  }
  return withoutFinds.get(game) ?? null;
}

/** Plays an action again in each way that the engine may: it must come out the same. */
export function checkRepeatable(
  { game, report }: CheckEnv,
  before: Match,
  seat: Seat,
  action: Action,
  played: Played,
): void {
  const name = `action "${action.type}"`;
  const restored = divergence(played, act(game, JSON.parse(JSON.stringify(before)), seat, action));
  if (restored) {
    const again = [0, 1, 2].map(() => divergence(played, act(game, before, seat, action))).find(Boolean);
    if (again)
      report(
        "hidden-input",
        name,
        `The ${name} was played twice from one match, and ${again}. Keep all that changes in the state, and use ctx.random.`,
      );
    else report("bad-state", name, `The ${name} goes differently in a match that was saved as JSON: ${restored}.`);
    return;
  }

  const simulation = simulate(game, before);
  simulation.apply(copy(action), seat);
  const simulated = divergence(played, { ok: true, value: { match: simulation.match, steps: played.steps } });
  if (simulated)
    report("bad-state", name, `The ${name} goes differently in a simulation, where no label runs: ${simulated}.`);

  const plain = withoutFind(game);
  const found = plain && divergence(played, act(plain, before, seat, action));
  if (found)
    report(
      "bad-shortcut",
      "find",
      `A find disagrees with its reactors. The ${name} was played with and without, and ${found}.`,
    );
}
