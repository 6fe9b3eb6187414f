import { kitFor } from "knockon/kit";
import { describe, expect, test } from "vitest";
import { does, failure, PASS, rules, table, toy } from "./toy.ts";

const kit = kitFor(rules);

function harm(state, ctx, subject, amount) {
  const hit = ctx.propose({ type: "harm", subject, amount });
  if (hit) state.log.push(`${hit.subject} ${hit.amount}`);
}
const strike = { strike: (state, ctx) => harm(state, ctx, "king", 3) };
const replacer = (id, unit, replace, more = {}) =>
  rules.replacer({ id, on: "harm", reactors: () => [unit], replace, ...more });
const logOf = (replacers, current = 0) =>
  table(toy(strike, { replacers }), 2, { current }).play(does("strike")).state.log;

describe("replacement", () => {
  const double = replacer("double", { id: "axe", owner: 0 }, (_, event) => ({ ...event, amount: event.amount * 2 }));
  const soften = replacer("soften", { id: "mail", owner: 1 }, (_, event) => ({ ...event, amount: event.amount - 1 }));

  test("goes in the order of triggers, each replacer once", () => {
    expect(logOf([soften, double], 0)).toEqual(["king 5"]);
    expect(logOf([soften, double], 1)).toEqual(["king 4"]);
  });

  test("can prevent, after which no other is asked, and can be limited", () => {
    const ward = replacer("ward", { id: "king" }, () => null, { limit: { per: "turn" } });
    const spy = replacer("spy", { id: "spy" }, (state, event) => state.log.push("spied") && event);
    const match = table(toy(strike, { replacers: [spy, ward] }));
    expect(match.play(does("strike")).state.log).toEqual([]);
    expect(match.play(does("strike")).state.log).toEqual(["spied", "king 3"]);
  });

  test("meets the replacers that a changed event concerns", () => {
    const shield = replacer("shield", { id: "knight" }, (_, event) => ({ ...event, amount: 1 }), {
      when: (_, event) => event.subject === "knight",
    });
    const divert = replacer("divert", { id: "knight" }, (_, event) => ({ ...event, subject: "knight" }));
    expect(logOf([shield, divert])).toEqual(["knight 1"]);
  });

  test("does not meet a proposal of its own making", () => {
    const split = replacer("split", { id: "twin" }, (state, event, _unit, ctx) => {
      harm(state, ctx, "queen", 1);
      return { ...event, amount: 2 };
    });
    expect(logOf([split])).toEqual(["queen 1", "king 2"]);
  });

  test("that forgets to return is named", () => {
    const match = table(toy(strike, { replacers: [replacer("lazy", { id: "x" }, () => {})] }));
    expect(failure(match.attempt(does("strike"))).message).toMatch(/In replacer "lazy": replace must return/);
  });
});

test("auras apply in order, once for each source, and vanish with it", () => {
  const flags = kit.aura({
    sources: (state, unit: any) => state.flags.filter((side) => side === unit.side),
    change: (value: number) => value + 1,
  });
  const rage = kit.aura({
    sources: (_state, unit: any) => (unit.raging ? [unit] : []),
    change: (value: number) => value * 2,
  });
  const attackOf = kit.derived((_state, unit: any) => unit.attack, [flags, rage]);
  const unit = { side: 0, attack: 3, raging: true };
  expect([[0, 0, 1], [0], []].map((flags) => attackOf({ flags }, unit))).toEqual([10, 8, 6]);
});

test("a timer counts its items down, and runs each once as it leaves", () => {
  const fuse = kit.timer({
    id: "fuse",
    on: "turnStarted",
    list: (state) => state.fuses,
    when: (_state, event: any, item: any) => event.seat === item.owner,
    effect: (state, item) => state.log.push(item.id),
  });
  const light = (state) => state.fuses.push({ id: "short", owner: 1, left: 1 }, { id: "long", owner: 0, left: 2 });
  const match = table(toy({ light }, { state: { fuses: [] }, triggers: [fuse] })).play(does("light"));
  const logs = [1, 2, 3, 4, 5].map(() => match.play(PASS).state.log.join());
  expect(logs).toEqual(["short", "short", "short", "short,long", "short,long"]);
  expect(match.state.fuses).toEqual([]);
});
