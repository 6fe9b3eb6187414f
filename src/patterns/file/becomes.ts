// Validates the `becomes` drawing of a shape rule.
import { quote } from "../../core/internal.ts";
import { plural } from "../../text/plural.ts";
import type { ShapeRule } from "../rule-set.ts";
import { isNot, isSame, onlyTile } from "../tiles.ts";
import type { Path, Report } from "./problem.ts";

/** Whether a letter says which tile to write: it names one, or the match has exactly one under that letter. */
function isDefinite({ shape, legend }: ShapeRule, letter: string): boolean {
  const entry = legend?.[letter];
  const uses = shape.join("").split(letter).length - 1;
  return onlyTile(entry) !== undefined || (isSame(entry) ? uses > 0 : uses === 1 && !isNot(entry));
}

export function checkBecomes(rule: ShapeRule, path: Path, report: Report): void {
  const { shape, becomes, legend = {}, keep = [] } = rule;
  if (becomes === undefined) return;
  if (keep.length > 0) {
    const message = 'it has both "keep" and "becomes". Remove "keep", and write "." in "becomes" where a tile stays.';
    report("bad-becomes", [...path, "keep"], message);
  }
  if (becomes.length !== shape.length) {
    const message = `"becomes" has ${plural(becomes.length, "row")}, and "shape" has ${shape.length}. Make them the same size, with "." for a cell that is left alone.`;
    report("bad-becomes", [...path, "becomes"], message);
  }
  const checked = new Set([".", "_"]);
  for (const [y, row] of becomes.entries()) {
    const at = [...path, "becomes", y];
    if (row.length !== shape[0].length) {
      const message = `row ${y + 1} of "becomes" is ${row.length} long, and those of "shape" are ${shape[0].length}. Make them the same size, with "." for a cell that is left alone.`;
      report("bad-becomes", at, message);
    }
    for (const letter of row) {
      if (checked.has(letter)) continue;
      checked.add(letter);
      if (legend[letter] === undefined) {
        const other = Object.keys(legend).find((known) => known.toLowerCase() === letter.toLowerCase());
        const fix = other
          ? `Did you mean "${other}"?`
          : 'Add it there, or write "." to leave a cell alone and "_" to empty it.';
        report("unknown-letter", at, `the letter ${quote(letter)} of "becomes" is not in "legend". ${fix}`);
      } else if (!isDefinite(rule, letter)) {
        const message = `the letter ${quote(letter)} of "becomes" does not say which tile to write. Use a letter for one tile, or a { "same": … } letter that is in "shape".`;
        report("bad-becomes", at, message);
      }
    }
  }
}
