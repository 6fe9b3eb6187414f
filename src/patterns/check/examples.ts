import { quote } from "../../core/json.ts";
import { suggest } from "../../text/suggest.ts";
import { makeGrid, parseGrid } from "../file/drawing.ts";
import type { Path, Report } from "../file/problem.ts";
import { everyCell, isInside, pointOf } from "../grid.ts";
import type { Matcher } from "../matcher.ts";
import type { Example } from "../rule-set.ts";

export function checkExample(matcher: Matcher, example: Example, path: Path, report: Report): void {
  const { ruleSet } = matcher;
  const bad = (field: string, message: string): void => report("bad-example", [...path, field], message);
  const failed = (field: keyof Example, message: string): void => report("example-failed", [...path, field], message);
  const before = parseGrid(ruleSet, example.grid);
  const after = example.after && parseGrid(ruleSet, example.after);
  if (!before.ok) return bad("grid", before.error.message);
  if (after?.ok === false) return bad("after", after.error.message);
  const grid = before.value;
  const changed =
    example.changed?.map(([x, y]) => ({ x, y })) ?? everyCell(grid).map((cell) => pointOf(cell, grid.width));
  const outside = changed.find(({ x, y }) => !isInside(grid, x, y));
  if (outside)
    return bad(
      "changed",
      `[${outside.x}, ${outside.y}] is outside its ${grid.width}×${grid.height} grid. Count from [0, 0].`,
    );
  const ids = ruleSet.rules.map(({ id }) => id);
  const unknown = example.fires?.find((id) => !ids.includes(id));
  if (unknown !== undefined) return bad("fires", `there is no rule ${quote(unknown)}.${suggest(unknown, ids)}`);

  const { fired, stopped } = matcher.chain(grid, changed);
  const list = (names: readonly string[]): string => names.slice(0, 30).join(", ") || "nothing";
  const firedIds = fired.map(({ id }) => id);
  const [got, wanted] = [grid, after?.value ?? grid].map((drawn) => makeGrid(ruleSet, drawn).join(" / "));
  if (example.fires && JSON.stringify(firedIds) !== JSON.stringify(example.fires)) {
    failed("fires", `it should fire ${list(example.fires)}, but fires ${list(firedIds)}.`);
  } else if (got !== wanted) failed("after", `it should end as ${wanted}, but ends as ${got}.`);
  else if (stopped !== (example.stopped ?? "settled")) {
    failed("stopped", `it should stop as "${example.stopped ?? "settled"}", but stops as "${stopped}".`);
  }
}
