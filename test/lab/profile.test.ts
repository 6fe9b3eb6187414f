import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rulebook } from "knockon";
import { expect, test } from "vitest";
import { profile } from "../../src/lab/profile/profile.ts";
import { knockon, scratch } from "../support/cli.ts";

// Time passes only where a rule says so.
let time = 0;
const now = () => time;
const taking = (ms: number, result?) => {
  time += ms;
  return result;
};
const OPTIONS = { seed: "s", timeMs: 1, now };

const rules = rulebook<{ n: number }, { type: "added" }>();
const confirm = rules.choice({ choices: () => taking(2, [true]) });
const check = rules.script({
  *run(flow) {
    taking(1);
    yield* flow.step("check", () => taking(2));
    yield* flow.ask(confirm, 0);
  },
});

const counting = (more = {}, add = {}) =>
  rules.game({
    id: "counting",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => ({ n: 0 }),
    actions: {
      confirm,
      add: rules.action({
        choices: () => taking(12, [1, 2, 3]),
        apply(state, _input, ctx) {
          taking(1, ctx.propose({ type: "added" }));
          if (++state.n === 5) ctx.endGame({ winners: [] });
          else ctx.run(check);
        },
        ...add,
      }),
    },
    scripts: { check },
    replacers: [rules.replacer({ id: "keep", on: "added", replace: (_state, event) => taking(3, event) })],
    ...more,
  });

test("each rule gets its own time, without that of the rules that it sets off", async () => {
  const game = counting();
  const { choices } = game.actions.add;
  const { playouts, actionsPerPlayout, search, advice } = await profile(game, OPTIONS);
  const shares = playouts.rules.map(({ owner, part, share }) => [`${owner} ${part}`, Math.round(100 * share)]);
  expect(shares.slice(0, 5)).toEqual([
    ['action "add" choices', 60],
    ['replacer "keep" replace', 15],
    ['script "check" run', 12],
    ['action "confirm" choices', 8],
    ['action "add" apply', 5],
  ]);
  expect(playouts).toMatchObject({ perSecond: 10, engine: 0 });
  expect(playouts.rules[0]).toMatchObject({ calls: 5, microseconds: 12_000, listed: 3 });
  expect(actionsPerPlayout).toBe(9);
  expect(search?.rules.length).toBeGreaterThan(0);
  expect(advice[0]).toMatch(/^choices of action "add" takes \d+% of a \w+\. .* add pick/);
  expect(game.actions.add.choices).toBe(choices);
});

test("a dear sample shows in the search alone, and a game with no sample is not searched", async () => {
  const secret = { view: () => ({}) };
  const { playouts, search, advice } = await profile(
    counting({ ...secret, sample: () => taking(1e4, { n: 0 }) }),
    OPTIONS,
  );
  expect(playouts.rules.map(({ part }) => part)).not.toContain("sample");
  expect(search?.rules[0]).toMatchObject({ owner: "game", part: "sample" });
  expect(advice[0]).toMatch(/^sample of game takes/);
  expect((await profile(counting(secret), OPTIONS)).search).toBeNull();
});

test("a long list is told to become a form", async () => {
  const long = { choices: () => taking(50, [...Array(600).keys()]) };
  const { advice } = await profile(counting({ view: () => ({}) }, long), OPTIONS);
  expect(advice[0]).toMatch(/lists 600 inputs each time\. Describe them with a form/);
});

test("the command prints tables or JSON, and names a rule that throws", async () => {
  const text = await knockon(["profile", "connect-four", "--time", "1"]);
  expect(text.stdout).toMatch(/Playouts a second.*The engine and the search tree.*What would help most\n {2}1\. /s);
  const json = JSON.parse((await knockon(["profile", "lanes", "--time", "1", "--json"])).stdout);
  expect(json.search.rules.map(({ part }) => part)).toEqual(expect.arrayContaining(["sample", "evaluate", "choices"]));

  const cwd = scratch();
  const broken = `export default { id: "broken", version: 1, seats: { min: 1, max: 1 }, setup: () => ({}),
    actions: { go: { apply() { throw new Error("no way"); } } } };`;
  writeFileSync(join(cwd, "game.js"), broken);
  const failed = await knockon(["profile", "game.js", "--time", "1"], { cwd });
  expect(failed).toMatchObject({ code: 2, stderr: expect.stringContaining('The action "go" threw: no way') });
});
