import { rulebook, unwrap } from "knockon";
import { compileRules, gridPatterns, type PatternFired } from "knockon/patterns";
import ruleFile from "./rules.json" with { type: "json" };

// A shared garden. Plant a seed or a sprout; tiles that merge score for you, and later waves score more.
// What merges is in rules.json, which the app's studio can open.

interface State {
  width: number;
  height: number;
  /** Row by row. 0 is empty, and n is the nth of the rule file's tiles. */
  cells: number[];
  /** The tile that will be planted next. */
  next: number;
  scores: number[];
}

export const ruleSet = unwrap(compileRules(ruleFile)).ruleSet;

const rules = rulebook<State, PatternFired>();

const SIDE = 5;
const TURNS_EACH = 15;
const SEED = 1;
const SPROUT = 2;

const plant = rules.action({
  choices: (state) => state.cells.flatMap((tile, cell) => (tile === 0 ? [cell] : [])),
  apply(state, cell, ctx) {
    // The patterns notice the change by themselves, and each that fires is a step.
    state.cells[cell] = state.next;
    ctx.endTurn();
  },
});

const merging = gridPatterns<State, PatternFired>({ rules: ruleSet, grid: (state) => state });

const score = rules.trigger({
  id: "score",
  on: "patternFired",
  effect(state, fired, _reactor, ctx) {
    state.scores[ctx.seat] += fired.score * fired.wave;
  },
});

// Chance comes after the chain, so a preview can show the whole of it.
const nextTile = rules.trigger({
  id: "next tile",
  on: "turnEnded",
  effect(state, _event, _reactor, ctx) {
    state.next = ctx.random.pick([SEED, SEED, SPROUT]);
    if (ctx.turn < TURNS_EACH * ctx.seats && state.cells.includes(0)) return;
    const scores = [...state.scores];
    const leaders = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
    ctx.endGame({ winners: leaders.length > 1 ? [] : leaders, scores });
  },
});

export default rules.game({
  id: "my-game",
  title: "My Game",
  version: 1,
  seats: { min: 2, max: 4 },
  setup: ({ seats }) => ({
    width: SIDE,
    height: SIDE,
    cells: Array.from({ length: SIDE * SIDE }, () => 0),
    next: SEED,
    scores: Array.from({ length: seats }, () => 0),
  }),
  actions: { plant },
  patterns: [merging],
  triggers: [score, nextTile],
  evaluate: (state, seat) => state.scores[seat],
});
