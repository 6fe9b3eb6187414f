import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { BIN, knockon, ROOT, scratch } from "../support/cli.ts";

const GAME = `import { rulebook } from "knockon";
import { form } from "knockon/kit";
const rules = rulebook<any>();
const note = (state, input, ctx) => { state.notes.push(input); ctx.endTurn(); };
const vote = rules.choice({ choices: () => ["yes", "no"], withinMs: 1, otherwise: () => "no", apply: note });
export default rules.game({
  id: "notes", version: 1, seats: { min: 2, max: 2 }, team: () => 0, setup: () => ({ notes: [] }),
  actions: {
    say: rules.action({
      input: () => form.text({ maxLength: 20, suggest: ["hello"] }),
      refuse: (_state, text) => (text === "rude" ? "Mind your words." : undefined),
      label: (_state, text) => text,
      apply: note,
    }),
    bet: rules.action({
      input: () => form.fields({
        pile: form.one(["big", "small"]),
        coins: ({ pile }) => form.number({ min: 1, max: pile === "big" ? 1e9 : 1 }),
        cards: form.some(["red ace", "red ace", "king"], { max: 2 }),
      }),
      apply: note,
    }),
    end: rules.action({ choices: () => [true, false], apply: (_s, won, ctx) => ctx.endGame({ winners: won ? [0, 1] : [], scores: [7, 7] }) }),
    wave: rules.action({ anytime: true, choices: (state) => (state.notes.includes("wave!") ? [null] : []), apply() {} }),
    poll: rules.action({ apply: (_state, _input, ctx) => ctx.ask(vote, ctx.seat) }),
    vote,
  },
});`;

async function typing(lines: string[], seats = "human,human") {
  const args = ["play", "notes.ts", "--seats", seats, "--seed", "s", "--iterations", "5", "--json"];
  const { code, stdout, stderr } = await knockon(args, {
    cwd: scratch({ "notes.ts": GAME }),
    input: `${lines.join("\n")}\n`,
  });
  expect(code, stderr).toBe(0);
  return { actions: JSON.parse(stdout).actions.map(({ seat, type, input }) => [seat, type, input]), told: stderr };
}

test("a form is filled in one decision at a time, with reasons and a way back", async () => {
  const { actions, told } = await typing([
    ...["bet", "back", "2", "1", "0", "500", "back", "back", "small", "1 2 3", "king, red ace"],
    ...['bet {"pile":"big","coins":0,"cards":[]}', 'BET {"cards":[],"pile":"big","coins":9}'],
    "end false",
  ]);
  expect(actions).toEqual([
    [0, "bet", { pile: "small", coins: 1, cards: ["red ace", "king"] }],
    [1, "bet", { pile: "big", coins: 9, cards: [] }],
    [0, "end", false],
  ]);
  expect(told).toContain("bet coins (1 to 1000000000)");
  expect(told.trim().split("\n").at(-1)).toBe("The team loses. Score: 7.");
});

test("any word is text, and text stays text", async () => {
  const { actions, told } = await typing([
    "say",
    "rude",
    "quit",
    "say 42",
    "1",
    "/back",
    "1",
    "\x1b[2J",
    "a\u202eb",
    "<b>%s</b>",
    "end true",
  ]);
  expect(actions.map(([, , input]) => input)).toEqual(["quit", "42", "<b>%s</b>", true]);
  expect(told).toContain("seat 0: <b>%s</b>");
  expect(told).toContain("Mind your words.");
  expect(told).not.toContain("\x1b");
  expect(told).not.toContain("\u202e");
  expect(told).toContain("The team wins. Score: 7.");
});

test("a seat may act out of turn, pass, or wait for its turn", async () => {
  const { actions } = await typing(["say wave!", "1", "wave", "", "say b", "wait", "wave", "end true"]);
  expect(actions).toEqual([
    [0, "say", "wave!"],
    [0, "wave", null],
    [1, "wave", null],
    [1, "say", "b"],
    [0, "wave", null],
    [0, "end", true],
  ]);
});

test("a question that is left unanswered gets its otherwise", async () => {
  const args = [BIN, "play", "notes.ts", "--seats", "human,human"];
  const child = spawn(process.execPath, args, { cwd: scratch({ "notes.ts": GAME }) });
  child.stdin.write("poll\n");
  let told = "";
  for await (const text of child.stdout) {
    told += text;
    if (told.includes("Time is up.")) child.stdin.end();
  }
  expect(told).toContain('notes: ["no"]');
});

test("bots play forms and anytime actions to the end, with no fallback", async () => {
  const args = [
    "play",
    "examples/odd-socks/game.ts",
    "--seats",
    "mcts,random,random",
    "--iterations",
    "10",
    "--seed",
    "s",
  ];
  const { stdout, stderr } = await knockon([...args, "--options", '{"rounds":1}'], { cwd: ROOT });
  expect(stderr).toBe("");
  expect(stdout).toMatch(/Offer a \w+ sock/);
  expect(stdout).toMatch(/wins?\. Scores/);
});

const DARE = `import { rulebook } from "knockon";
const rules = rulebook<any>();
const reply = rules.choice({ choices: () => ["yes", "no"], apply: (_state, _input, ctx) => ctx.endGame({ winners: [0] }) });
export default rules.game({
  id: "dare", version: 1, seats: { min: SEATS, max: SEATS }, undo: "turn", setup: () => ({}),
  actions: { reply, dare: rules.action({ apply: (_state, _input, ctx) => ctx.ask(reply, 0, { stake: 3 }) }) },
});`;

test.each([1, 3])("with %i seats and no flags: a question's subject, a bare answer, and undo", async (seats) => {
  const { stdout, stderr } = await knockon(["play", "dare.ts", "--json"], {
    cwd: scratch({ "dare.ts": DARE.replaceAll("SEATS", `${seats}`) }),
    input: "undo\ndare\nundo\ndare\nno\n",
  });
  const record = JSON.parse(stdout);
  expect(record.seats).toBe(seats);
  expect(record.actions.map(({ type, input }) => input ?? type)).toEqual(["dare", "@undo", "dare", "no"]);
  expect(stderr).toContain("Seat 0 has nothing to take back");
  expect(stderr).toContain('The question "reply" is about {"stake":3}.');
});
