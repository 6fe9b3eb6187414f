import { rulebook } from "knockon";
import { scenario } from "knockon/testing";

export const rules = rulebook<any, any>();

/** A game whose one action, "do", runs the script that it is given by name. */
export function toy(scripts: Record<string, (state: any, ctx: any) => void>, extra: any = {}) {
  const { actions, state, ...rest } = extra;
  return rules.game({
    id: "toy",
    version: 1,
    seats: { min: 1, max: 8 },
    setup: () => ({ log: [], ...state }),
    actions: {
      do: rules.action({
        choices: () => [...Object.keys(scripts), "pass"],
        apply: (state, name, ctx) => (name === "pass" ? ctx.endTurn() : scripts[name](state, ctx)),
      }),
      ...actions,
    },
    ...rest,
  }) as any;
}

export const table = (game, seats = 2, more = {}) => scenario<any>(game, { seats, ...more });

export const does = (name: string) => ({ type: "do", input: name });

export const PASS = does("pass");

/** A trigger of the game's own that writes what it hears to the log. */
export const logger = (...on: string[]) =>
  rules.trigger({
    id: "log",
    on,
    guard: "none",
    effect: (state, event: any) => void state.log.push(`${event.type} ${event.phase ?? event.seat ?? ""}`.trim()),
  });

export function failure(result) {
  if (result.ok) throw new Error("It was accepted.");
  return result.error;
}
