import { readFileSync } from "node:fs";
import { act, rulebook, simulate, start, unwrap } from "knockon";
import { expect, test } from "vitest";

const cases = readFileSync(new URL("fixtures/cascades.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function gameOf({ seats, units, triggers, events, order, maxDepth, maxSteps }) {
  const rules = rulebook<any, any>();
  return rules.game({
    id: "case",
    version: 1,
    seats: { min: seats, max: seats },
    setup: () => ({ units, fired: [] }),
    actions: {
      hand: rules.action({ choices: () => [0, 1, 2, 3], apply: (_state, seat, ctx) => ctx.endTurn(seat) }),
      go: rules.action({
        apply(_state, _input, ctx) {
          for (const event of events) ctx.emit(event);
        },
      }),
    },
    triggers: triggers.map(({ id, on, guard, removes, emits }) =>
      rules.trigger({
        id,
        on,
        guard,
        reactors: (state) => state.units.filter((unit) => unit.has.includes(id)),
        effect(state, _event, unit: any, ctx) {
          state.fired.push(`${id} ${unit.id}`);
          state.units = state.units.filter((other) => other.id !== (removes === "self" ? unit.id : removes));
          for (const event of emits) ctx.emit(event);
        },
      }),
    ),
    cascade: { order, maxDepth, maxSteps },
  });
}

test("there are forty cases", () => expect(cases).toHaveLength(40));

test.each(cases)("$name", (given) => {
  const game = gameOf(given);
  const opening = unwrap(start(game, { seed: "case" })).match;
  const before = unwrap(act(game, opening, 0, { type: "hand", input: given.actor })).match;
  const { match, steps } = unwrap(act(game, before, given.actor, { type: "go", input: null }));

  const told = steps.map(({ type, trigger, reactor, source, depth, cause }) => {
    if (type === "halt") return { label: type };
    return { label: type === "action" ? type : `${trigger} ${reactor}<${source}`, depth, cause };
  });
  expect(told).toEqual(given.steps);

  let fired = 0;
  for (const step of steps) expect(step.stateAfter.fired).toHaveLength(step.type === "trigger" ? ++fired : fired);

  const simulation = simulate(game, before);
  simulation.apply({ type: "go", input: null });
  expect(simulation.match).toEqual(match);
});
