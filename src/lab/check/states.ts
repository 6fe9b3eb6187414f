// Checks one position: that values are JSON, that rules which only read do not write, and the author's invariant.

import { createRandom, type Match, viewFor } from "knockon";
import { blame, checkJson, copy, quote } from "../../core/internal.ts";
import { candidates } from "./candidates.ts";
import type { CheckEnv } from "./finding.ts";

/** The end of a sentence on how a state breaks the author's invariant, or "" if it does not. */
export function brokenInvariant({ invariant }: CheckEnv, state: unknown): string {
  try {
    return invariant?.(copy(state)) === false ? "." : "";
  } catch (error) {
    return `: ${error instanceof Error ? error.message.split("\n")[0] : quote(error)}`;
  }
}

/** Calls every rule that only reads the state, and checks that it does only that. Throws what they throw. */
export function checkReaders(env: CheckEnv, match: Match): void {
  const { game, report, random } = env;
  const text = JSON.stringify(match.state);
  const seat = random.int(match.seats);
  const readers: Record<string, (own: Match) => unknown> = {
    choices: (own) =>
      [...new Set([...own.active, seat])].map((who) => candidates(game, own, who, createRandom("readers"))),
    view: (own) => game.view && [viewFor(game, own, null), viewFor(game, own, seat)],
    key: ({ state }) => game.key?.(state),
    evaluate({ state }) {
      const value = game.evaluate ? game.evaluate(state, seat) : 0;
      if (typeof value !== "number" || Number.isNaN(value))
        report("rule-error", "evaluate", `evaluate gives ${String(value)}, which is not a number.`);
      return String(value);
    },
  };
  const own = { ...match, state: copy(match.state) };
  for (const [name, read] of Object.entries(readers)) {
    let results: string[];
    try {
      results = [read(own), read(own)].map((result) =>
        JSON.stringify(result, (_, part) => (typeof part === "bigint" ? `${part}` : part)),
      );
    } catch (error) {
      throw name === "key" || name === "evaluate" ? blame(`${name} of ${game.id}`, error) : error;
    }
    if (JSON.stringify(own.state) !== text) {
      report("bad-state", name, `${name} changes the state, which it may only read.`);
      return;
    }
    if (results[0] !== results[1])
      report("hidden-input", name, `${name} gives two answers for one state. It may use only its arguments.`);
  }
  if (game.view) for (const viewer of [null, seat]) checkJson(viewFor(game, own, viewer), "view");
  const broken = brokenInvariant(env, match.state);
  if (broken) report("invariant", "state", `The state breaks the invariant${broken}`);
}
