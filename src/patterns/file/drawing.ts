import type { Result } from "knockon";
import { fail, quote } from "../../core/internal.ts";
import { decodeText } from "../../text/decode.ts";
import { plural } from "../../text/plural.ts";
import type { Grid } from "../grid.ts";
import { PATTERN_LIMITS } from "../limits.ts";
import type { RuleSet } from "../rule-set.ts";
import { tileLooks } from "../tiles.ts";

type Lettered = Pick<RuleSet, "tiles" | "looks">;

const MAX_SIDE = PATTERN_LIMITS.drawnSide;

/**
 * A grid from rows of tiles' letters, with "." or "_" for an empty cell. Spaces and blank lines are
 * ignored, and so is a letter's case where no other tile has it.
 */
export function parseGrid(
  ruleSet: Lettered,
  drawing: string | Uint8Array | readonly string[],
): Result<Grid & { cells: number[] }> {
  const isText = typeof drawing === "string" || drawing instanceof Uint8Array;
  const lines = isText ? decodeText(drawing).split("\n") : drawing;
  const rows = lines
    .map((line, i) => ({ text: line.replace(/\s/g, ""), line: i + 1 }))
    .filter(({ text }) => text !== "");
  if (rows.length === 0) return fail("bad-grid", "the grid has no rows.");
  const width = rows[0].text.length;
  if (rows.length > MAX_SIDE || width > MAX_SIDE) {
    return fail(
      "over-limit",
      `the grid is ${width}×${rows.length}, and a drawn one is at most ${MAX_SIDE}×${MAX_SIDE}.`,
    );
  }
  const looks = tileLooks(ruleSet);
  const letters = [".", ...looks.map((look) => look.letter)];
  const cells: number[] = [];
  for (const { text, line } of rows) {
    const bad = (cause: string): Result<never> =>
      fail("bad-grid", `${isText ? "line" : "row"} ${line} of the grid ${cause}.`);
    for (const char of text.slice(0, width)) {
      const letter = [char === "_" ? "." : char, char.toUpperCase(), char.toLowerCase()].find((form) =>
        letters.includes(form),
      );
      if (letter === undefined) {
        return bad(
          `has ${quote(char)}. Use "." for an empty cell, or ${looks.map((look) => `${look.letter} for ${look.name}`).join(", ")}`,
        );
      }
      cells.push(letters.indexOf(letter));
    }
    if (text.length !== width)
      return bad(`has ${plural(text.length, "cell")}, and the first has ${width}. Fill rows out with "."`);
  }
  return { ok: true, value: { width, height: rows.length, cells } };
}

/** The rows of a grid as tiles' letters, which `parseGrid` reads. */
export function makeGrid(ruleSet: Lettered, { width, height, cells }: Grid): string[] {
  const letters = [".", ...tileLooks(ruleSet).map((look) => look.letter)];
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => letters[cells[y * width + x]] ?? "?").join(""),
  );
}
