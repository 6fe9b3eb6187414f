import { type Game, rulebook } from "knockon";

const rules = rulebook<{ count: number }>();

const looping: Game = rules.game({
  id: "looping",
  version: 1,
  seats: { min: 1, max: 1 },
  setup: () => ({ count: 0 }),
  actions: {
    spin: rules.action({
      apply(state) {
        for (;;) state.count++;
      },
    }),
  },
});

export default looping;
