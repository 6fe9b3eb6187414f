import { type Context, rulebook } from "knockon";
import { form } from "knockon/kit";
import { gridPatterns } from "knockon/patterns";
import { readModelFile } from "../model-file.ts";
import { cellOf, cellsOf, cellsWhere, consumedBy, pickCell } from "./cells.ts";
import { compiledRulesOf } from "./compiled-rules.ts";
import { features } from "./features.ts";
import { options } from "./options.ts";
import { setup } from "./setup.ts";
import type { BlocksEvent, BlocksState, Movement, Placement } from "./types.ts";

const rules = rulebook<BlocksState, BlocksEvent>();

// A move can use any block on the grid. Without a point for placing, seats would seldom add one, and the grid would empty.
const PLACING_POINTS = 1;

const nameOf = (state: BlocksState, tile: number): string => compiledRulesOf(state).matcher.ruleSet.tiles[tile - 1];

function endTurn(state: BlocksState, ctx: Context<BlocksEvent>): void {
  state.turnsLeft--;
  ctx.endTurn();
}

// Both actions have `pick`, so that a playout need not pass over the whole grid to make their forms.
const place = rules.action<Placement>({
  input: (state) =>
    form.fields({
      tile: form.one(state.offer, { prompt: "Which block?", label: (tile) => nameOf(state, tile) }),
      cell: form.one(cellsWhere(state.cells, true), { prompt: "On which cell?" }),
    }),
  pick({ cells, offer }, _seat, random) {
    const cell = pickCell(cells, true, random);
    return cell === undefined ? undefined : { tile: random.pick(offer), cell };
  },
  label: (state, { tile }) => `place ${nameOf(state, tile)}`,
  apply(state, { tile, cell }, ctx) {
    const slot = state.offer.indexOf(tile);
    state.cells[cell] = tile;
    state.offer[slot] = 0;
    state.scores[ctx.seat] += PLACING_POINTS;
    ctx.emit({ type: "placed", seat: ctx.seat, tile, cell, slot });
    endTurn(state, ctx);
  },
});

const move = rules.action<Movement>({
  input: ({ cells }) =>
    form.fields({
      from: form.one(cellsWhere(cells, false), { prompt: "From which cell?" }),
      to: form.one(cellsWhere(cells, true), { prompt: "To which cell?" }),
    }),
  pick({ cells }, _seat, random) {
    const from = pickCell(cells, false, random);
    const to = pickCell(cells, true, random);
    return from === undefined || to === undefined ? undefined : { from, to };
  },
  label: (state, { from }) => `move ${nameOf(state, state.cells[from])}`,
  apply(state, { from, to }, ctx) {
    const tile = state.cells[from];
    state.cells[from] = 0;
    state.cells[to] = tile;
    ctx.emit({ type: "moved", seat: ctx.seat, tile, from, to });
    endTurn(state, ctx);
  },
});

const patterns = gridPatterns<BlocksState, BlocksEvent>({
  rules: (state) => compiledRulesOf(state).matcher,
  grid: (state) => state,
  changedBy(event) {
    if (event.type === "moved") return [event.from, event.to];
    return event.type === "placed" || event.type === "spawned" ? [event.cell] : undefined;
  },
  // Well under the cascade's limit on steps, so that `spawn` and `finish` still run whatever a custom rule set does.
  maxFirings: 300,
  effect(state, { id, wave, score, anchor, cells, changes, product }, ctx) {
    const { width } = state;
    const percent = state.firstRound?.[ctx.turn - 1];
    // Adding 0 turns -0, which JSON cannot hold, into 0.
    const points = percent === undefined ? score * wave : Math.round((score * wave * percent) / 100) + 0;
    state.scores[ctx.seat] += points;
    ctx.emit({
      type: "formed",
      seat: ctx.seat,
      rule: id,
      wave,
      points,
      anchor: cellOf(anchor, width),
      cells: cellsOf(cells, width),
      consumed: consumedBy(changes, width),
      product: product && { tile: product.tile, cell: cellOf(product, width) },
    });
  },
});

const isFull = (state: BlocksState): boolean => !state.cells.includes(0);

const spawn = rules.trigger({
  id: "spawn",
  on: "turnEnded",
  // It cannot set itself off.
  guard: "none",
  when: (state) => !isFull(state),
  // All chance is in this step, so that a preview can show the whole of an action's own chain.
  effect(state, _event, _reactor, ctx) {
    const { bag } = compiledRulesOf(state);
    const cell = pickCell(state.cells, true, ctx.random) ?? 0;
    const tile = ctx.random.pick(bag);
    state.cells[cell] = tile;
    ctx.emit({ type: "spawned", tile, cell });
    const slot = state.offer.indexOf(0);
    if (slot < 0) return;
    state.offer[slot] = ctx.random.pick(bag);
    ctx.emit({ type: "offered", slot, tile: state.offer[slot] });
  },
});

// Checked at the start of a turn, since the patterns that the spawn sets off may free some cells.
const finish = rules.trigger({
  id: "finish",
  on: "turnStarted",
  when: (state) => state.turnsLeft === 0 || isFull(state),
  effect({ scores, turnsLeft }, _event, _reactor, ctx) {
    const playing = [...scores.keys()].filter((seat) => !ctx.eliminated.includes(seat));
    const top = Math.max(...playing.map((seat) => scores[seat]));
    const winners = playing.filter((seat) => scores[seat] === top);
    const isDraw = ctx.seats > 1 && winners.length === ctx.seats;
    ctx.emit({ type: "finished", reason: turnsLeft === 0 ? "turns" : "full" });
    ctx.endGame({ winners: isDraw ? [] : winners, scores: [...scores] });
  },
});

export const blocks = rules.game({
  id: "blocks",
  title: "Blocks",
  version: 1,
  seats: { min: 1, max: 4 },
  model: async () => readModelFile(new URL("./model.json", import.meta.url)),
  options,
  setup,
  actions: { place, move },
  patterns: [patterns],
  triggers: [spawn, finish],
  // The grid belongs to nobody, so the score is all that a seat has.
  evaluate: (state, seat) => state.scores[seat],
  features,
});
