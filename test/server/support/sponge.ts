import { rulebook } from "knockon";
import * as z from "zod";

const rules = rulebook<{ held: unknown; bulk: number }, { type: "shouted"; text: string }>();

/** It takes any input at all, and each of its actions can be made as heavy on the wire as a test likes. */
export const sponge = rules.game({
  id: "sponge",
  version: 1,
  seats: { min: 1, max: 1 },
  options: z.object({ bulk: z.int().default(0) }),
  setup: ({ options }) => ({ held: null, bulk: options.bulk }),
  actions: {
    soak: rules.action<unknown>({
      choices: () => [1, 2, 3],
      allows: () => true,
      apply(state, input, ctx) {
        state.held = input;
        ctx.emit({ type: "shouted", text: "x".repeat(state.bulk) });
      },
    }),
  },
});
