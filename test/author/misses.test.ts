import { explain, start, unwrap } from "knockon";
import { expect, test } from "vitest";
import duel from "../../templates/cards/game.ts";

test("each miss has its event and the step that emitted it, beside its four fields", () => {
  const { match } = unwrap(start(duel, { seed: "thorns" }));
  const state = {
    ...match.state,
    hands: [["strike" as const], []],
    tables: [[], ["thorns" as const, "thorns" as const]],
  };
  const { misses, places, steps } = unwrap(explain(duel, { ...match, state }, 0, { type: "play", input: "strike" }));
  expect(steps.map(({ trigger }) => trigger)).toEqual([undefined, "thorns", "thorns", "draw"]);
  const thorns = { trigger: "thorns", reactor: null, event: "damaged", reason: "no-reactor" };
  expect(misses).toStrictEqual([thorns, thorns, { ...thorns, trigger: "scholar", event: "drawn" }]);
  const prick = { type: "damaged", seat: 0, amount: 1, by: "thorns" };
  expect(places).toMatchObject([
    { step: 1, event: prick },
    { step: 2, event: prick },
    { step: 3, event: { type: "drawn", seat: 1 } },
  ]);
});

test("a firing that is skipped when its turn comes has the step of its event, not the latest", () => {
  const once = {
    ...duel,
    triggers: duel.triggers?.map((one) => ({ ...one, when: (state: any) => state.health[0] === 15 })),
  };
  const { match } = unwrap(start(once, { seed: "thorns" }));
  const state = {
    ...match.state,
    hands: [["strike" as const], ["mend" as const]],
    tables: [[], ["thorns" as const, "thorns" as const]],
  };
  const { misses, places } = unwrap(explain(once, { ...match, state }, 0, { type: "play", input: "strike" }));
  const placeOf = (wanted: object) =>
    places?.[misses.findIndex((miss) => JSON.stringify({ ...miss, ...wanted }) === JSON.stringify(miss))];
  expect(placeOf({ reactor: "table-1-1" })).toMatchObject({ step: 0, event: { by: "strike" } });
  expect(placeOf({ trigger: "draw" })).toEqual({ step: null, event: expect.objectContaining({ type: "turnStarted" }) });
});
