import { distance } from "fastest-levenshtein";
import { start } from "knockon";
import { blocks } from "knockon/games";
import { expect, test, vi } from "vitest";

vi.mock("fastest-levenshtein", { spy: true });

const tiles = Array.from({ length: 64 }, (_, i) => "t".repeat(60) + i);
const rules = Array.from({ length: 450 }, (_, i) => ({ id: `r${i}`, run: 3, of: "u".repeat(60) + i }));

// Anyone may send these as a match's options, so the work of refusing them must not grow with their mistakes.
test.each([
  ["an object", { format: 1, tiles, rules }, /at most 40 rules/, 0],
  ["a file's text", JSON.stringify({ format: 1, tiles, rules }), /no tile .*many more problems/, 10 * tiles.length],
])("a rule set with hundreds of mistakes, as %s, is refused after few guesses", (_, given, message, guesses) => {
  vi.mocked(distance).mockClear();
  expect(start(blocks, { seed: "s", options: { rules: given } }).error.message).toMatch(message);
  expect(vi.mocked(distance).mock.calls.length).toBe(guesses);
});
