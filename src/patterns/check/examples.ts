import { quote } from "../../core/internal.ts";
import { suggest } from "../../text/suggest.ts";
import { makeGrid, parseGrid } from "../file/drawing.ts";
import { everyCell, isInside, pointOf } from "../grid.ts";
import type { Matcher } from "../matcher.ts";
import type { Example } from "../rule-set.ts";

interface Fault {
  readonly code: string;
  readonly field: keyof Example;
  readonly message: string;
}

const bad = (field: keyof Example, message: string): Fault => ({ code: "bad-example", field, message });
const failed = (field: keyof Example, message: string): Fault => ({ code: "example-failed", field, message });

/** The first thing that is wrong with an example, or with what the rules do on it. */
export function exampleProblem(matcher: Matcher, example: Example): Fault | null {
  const { ruleSet } = matcher;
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
    return failed("fires", `it should fire ${list(example.fires)}, but fires ${list(firedIds)}.`);
  }
  if (got !== wanted) return failed("after", `it should end as ${wanted}, but ends as ${got}.`);
  if (stopped !== (example.stopped ?? "settled")) {
    return failed("stopped", `it should stop as "${example.stopped ?? "settled"}", but stops as "${stopped}".`);
  }
  return null;
}
