import { type Bot, random, runBot } from "knockon/bots";
import { blocks, connectFour, lanes } from "knockon/games";
import { describe, expect, test } from "vitest";
import { begin, dropped, question } from "./games.ts";

// Column 0 is full.
const match = dropped("000000");
const asked = { ...question(connectFour, match), game: connectFour, iterations: 10 };
const drop = (input) => ({ type: "drop", input });

describe.each([
  ["a list", asked.legal],
  ["the rules", undefined],
])("judged by %s", (_, legal) => {
  const run = (think) => runBot({ ...asked, legal, bot: { id: "mine", think } });

  test("an equal action is legal, and a promise is awaited", async () => {
    expect(await run(async () => ({ input: 4, type: "drop", note: 1 }))).toEqual({
      action: drop(4),
      ms: 0,
      fallback: null,
    });
  });

  test.each([
    [drop(0), "illegal"],
    [drop("3"), "illegal"],
    [3, "illegal"],
    [{ type: "@resign", input: null }, "illegal"],
    [{ type: "drop", input: 1n }, "illegal"],
    [undefined, "no-answer"],
  ])("the answer %o gives way to the last legal offer", async (answer, fallback) => {
    const think = (turn) => {
      for (const offer of [drop(2), drop(5), drop(0), null]) turn.offer(offer);
      return answer;
    };
    expect(await run(think)).toMatchObject({ action: drop(5), fallback });
  });

  test("with no offer, the fallback is legal and follows the seed", async () => {
    const think = () => Promise.reject(new Error("oops"));
    const decision = await run(think);
    expect(decision).toMatchObject({ fallback: "error", detail: "mine threw: oops" });
    expect(asked.legal).toContainEqual(decision.action);
    expect(await run(think)).toEqual(decision);
  });

  test("a bot that changes what it was given changes nothing else", async () => {
    const before = structuredClone([match, asked.legal]);
    const { fallback } = await run((turn) => {
      turn.view.heights.fill(0);
      turn.legal.splice(0, 7, drop(0));
      return turn.legal[0];
    });
    expect(fallback).toBe("illegal");
    expect([match, asked.legal]).toEqual(before);
  });
});

test("an action that is changed after it was offered stays as it was", async () => {
  const { situation, legal, seed } = question(blocks, begin(blocks));
  const think = (turn) => {
    turn.offer(turn.legal[0]);
    turn.legal[0].input.cell = -1;
    return turn.legal[0];
  };
  const decision = await runBot({ game: blocks, bot: { id: "b", think }, situation, seed, iterations: 1 } as never);
  expect(decision).toMatchObject({ action: legal[0], fallback: "illegal" });
});

test("under a budget in iterations, a loop on timeLeft runs that many times", async () => {
  let loops = 0;
  const bot: Bot = {
    id: "loop",
    think(turn) {
      while (turn.timeLeft() > 0) loops++;
      return turn.legal[0];
    },
  };
  await runBot({ ...asked, bot, iterations: 123 });
  expect(loops).toBe(123);
});

test.each([
  [{ iterations: undefined }, "bad-setting"],
  [{ iterations: 0 }, "bad-setting"],
  [{ iterations: 1.5 }, "bad-setting"],
  [{ timeMs: Number.NaN }, "bad-setting"],
  [{ iterations: undefined, timeMs: 100 }, "bad-setting"],
  [{ seed: 1 }, "bad-seed"],
  [question(connectFour, match, 1), "not-active"],
  [{ ...question(lanes, begin(lanes)), game: lanes, legal: undefined }, "no-legal"],
])("bad arguments are refused (%#)", async (change, code) => {
  await expect(runBot({ ...asked, bot: random, ...change } as never)).rejects.toMatchObject({ code });
});
