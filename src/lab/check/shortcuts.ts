// Checks the optional functions `allows` and `pick` against the inputs that a rule really offers.
import type { ActionRule, ChoiceRule, Match, Seat } from "knockon";
import { blame, copy, isObject, questionFor, quote } from "../../core/internal.ts";
import { candidatesOf, offeredTo } from "./candidates.ts";
import type { CheckEnv } from "./finding.ts";
import { leavesOf, withValueAt } from "./paths.ts";

const LISTED = 40;
const NEAR = 6;
const PICKS = 3;
const WRONG_TYPES: readonly unknown[] = [null, -1, 0.5, "", true, [], {}];

/** Inputs that a listed one could be mistaken for: the same with one value changed. */
function near({ random }: CheckEnv, inputs: readonly unknown[]): unknown[] {
  return Array.from({ length: inputs.length > 0 ? NEAR : 0 }, () => {
    const input = random.pick(inputs);
    const leaves = leavesOf(input);
    if (leaves.length === 0) return input;
    const { path, value } = random.pick(leaves);
    const others = typeof value === "number" ? [value + 1, value - 1, -1, value + 0.5, 1e6, `${value}`] : WRONG_TYPES;
    return withValueAt(input, path, random.pick(others));
  });
}

/** Checks that `allows` and `pick` agree with `choices` or the form, for the types of action that are on offer. */
export function checkShortcuts(env: CheckEnv, match: Match, seat: Seat): void {
  const { game, random, report } = env;
  const question = questionFor(game, match, seat)?.choice;
  const offered = question ? [question.type] : game.phases?.[match.phase ?? ""]?.actions;
  const isOffered = offeredTo(game, match, seat);
  for (const [type, given] of Object.entries(game.actions)) {
    const rule = given as Pick<ChoiceRule, "allows" | "pick" | "refuse" | "input"> & Pick<ActionRule, "limit">;
    if (!(rule.allows || rule.pick) || "asked" in given !== !!question || (offered && !offered.includes(type)))
      continue;
    const inputs = candidatesOf(game, match, seat, type, random).map(({ input }) => input);
    // Its limit may be what keeps it off the list.
    if (inputs.length === 0 && rule.limit) continue;
    const state = copy(match.state);
    const about = question?.about;
    const isListed = (input: unknown): boolean => isOffered({ type, input: input ?? null });
    // `refuse` has the last word after either shortcut, so they need not know of it.
    const isRefused = (input: unknown): boolean => !!ask("refuse", () => rule.refuse?.(state, input, seat, about));
    const ask = <T>(name: string, call: () => T): T => {
      try {
        return call();
      } catch (error) {
        throw blame(`${name} of action "${type}"`, error);
      }
    };

    if (rule.allows) {
      const allows = (input: unknown): unknown =>
        ask("allows", () => rule.allows?.(state, isObject(input) ? copy(input) : input, seat, about));
      const tried = inputs.length <= LISTED ? inputs : Array.from({ length: LISTED }, () => random.pick(inputs));
      const refused = tried.findIndex((input) => !allows(input));
      if (refused >= 0)
        report(
          "refused-action",
          type,
          `choices of "${type}" lists ${quote(tried[refused])} for seat ${seat}, but allows refuses it.`,
        );
      const extra = [...near(env, inputs), ...WRONG_TYPES].filter(
        (input) => allows(input) && !isListed(input) && !isRefused(input),
      );
      if (extra.length > 0) {
        report(
          "bad-shortcut",
          `allows of ${type}`,
          `allows of "${type}" accepts ${quote(extra[0])} from seat ${seat}, but choices does not list it.`,
        );
      }
    }
    for (let i = 0; rule.pick && i < PICKS; i++) {
      const input = ask("pick", () => rule.pick?.(state, seat, random, about));
      if (input === undefined ? inputs.length === 0 : isListed(input) || isRefused(input)) continue;
      const fault =
        input === undefined
          ? "gives nothing, though choices lists inputs"
          : `gives ${quote(input)}, which choices does not list`;
      report("bad-shortcut", `pick of ${type}`, `pick of "${type}" ${fault} for seat ${seat}.`);
    }
  }
}
