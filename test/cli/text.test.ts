import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "../../src/text/decode.ts";
import { parseJson } from "../../src/text/json.ts";

const read = (text: string): any => parseJson(text);

test("any JSON reads as JSON.parse reads it", () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 5, stringUnit: "binary" }), (value) => {
      const text = JSON.stringify(value, null, 1);
      expect(read(text).value.value).toEqual(JSON.parse(text));
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("any bytes give a value or a line number", () => {
  const pieces = fc
    .array(fc.constantFrom(...'{}[]",:\n/*\\ 1e-', "true", '"a"'))
    .map((parts) => Buffer.from(parts.join("")));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), pieces), (bytes) => {
      const result = read(decodeText(bytes));
      expect(result.ok || /^line \d+/.test(result.error.message)).toBe(true);
    }),
    { seed: 8, numRuns: 3000 },
  );
});

test.each([
  ['{\n"a": 1\n"b": 2}', "line 3, column 1: a comma is missing before this."],
  ['{"a": 1,\n "a": 2}', 'line 2, column 2: "a" is given twice; keep one.'],
  ["{“a”: 1}", 'line 1, column 2: this is not JSON; names and text go in straight double quotes (").'],
  ["[".repeat(100_000), "line 1, column 65: it is nested more than 64 deep."],
])("a fault has its place and cause", (text, message) => expect(read(text).error.message).toBe(message));

test("a path gives its line, or the nearest above", () => {
  const { lineOf } = read('{\n"rules": [\n{},\n{\n"id": 1}]}').value;
  expect([lineOf(["rules", 1, "id"]), lineOf(["rules", 1, "gone"]), lineOf(["gone"])]).toEqual([5, 4, 1]);
});
