import { rulebook } from "knockon";

const rules = rulebook<{ stones: number }>();

export const take = (input = 1) => ({ type: "take", input });

/** Versions of one game, which differ in their stones and in what a move takes. */
export const nim = (version: number, stones = 21, extra = 0) =>
  rules.game({
    id: "nim",
    version,
    seats: { min: 2, max: 2 },
    setup: () => ({ stones }),
    actions: {
      take: rules.action({
        choices: (state) => [1, 2, 3].filter((some) => some <= state.stones),
        apply(state, some, ctx) {
          state.stones -= some + (some === 3 ? extra : 0);
          if (state.stones <= 0) ctx.endGame({ winners: [ctx.seat] });
          else ctx.endTurn();
        },
      }),
    },
  });

/** The like as an author's file. `move` is the input that is legal besides 1. */
export const nimFile = (version: number, stones = 21, move = 2) => `
  import { rulebook } from "knockon";
  const rules = rulebook();
  export default rules.game({
    id: "nim", version: ${version}, seats: { min: 2, max: 2 }, setup: () => ({ stones: ${stones} }),
    actions: { take: rules.action({
      choices: (state) => [1, ${move}].filter((some) => some <= state.stones),
      apply(state, some, ctx) {
        state.stones -= some;
        if (state.stones === 0) ctx.endGame({ winners: [ctx.seat] });
        else ctx.endTurn();
      },
    }) },
  });`;
