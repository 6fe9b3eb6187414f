// Finds rules that may fire for ever. It counts the tiles that each takes and gives, and discards those that must run out.
import { createRandom } from "knockon";
import { runChain } from "../chain.ts";
import { type Gravity, gravityOf } from "../fall.ts";
import type { Report } from "../file/problem.ts";
import { Finder } from "../finder.ts";
import { compileRule } from "../kinds/compile.ts";
import { isOffset } from "../orientations.ts";
import type { RuleSet } from "../rule-set.ts";
import { type Accepts, valuesOf } from "../tiles.ts";
import { type FileRule, instancesOf, isFileRule } from "./instances.ts";
import { needsOf, outputsOf } from "./needs.ts";

/** Which tiles a rule takes and gives, whatever their positions. Sets of tiles are bit masks; bit 0 is the empty cell. */
interface TileFlow {
  readonly rule: FileRule;
  /** For each cell that it reads, and for each whose tile it removes, what may be there. */
  readonly reads: bigint;
  readonly consumes: readonly bigint[];
  /** All that it may take off the grid, and all that it may leave in a cell. */
  readonly removes: bigint;
  readonly writes: bigint;
  readonly product: bigint;
  /** At most how many more tiles there are after it fires. */
  readonly gain: number;
}

const union = (sets: readonly bigint[]): bigint => sets.reduce((all, set) => all | set, 0n);

const maskOf = (accepts: Accepts): bigint => union(valuesOf(accepts).map((tile) => 1n << BigInt(tile)));

function flowOf(rule: FileRule, tiles: readonly string[]): TileFlow {
  const needs = needsOf(rule, tiles).map((need) => ({ ...need, set: maskOf(need.accepts) }));
  const outputs = outputsOf(rule, tiles);
  const consumes = needs.filter((need) => need.removes > 0).map((need) => need.set);
  const written = union(outputs.map((output) => maskOf(output.tiles)));
  const product = written & ~1n;
  const { produce, produceAt = "anchor" } = rule;
  const keepsSome = needs.some((need) => need.removes < ("shape" in rule ? need.cells : 1));
  const overwrites = produce !== undefined && keepsSome && (typeof produceAt === "string" || isOffset(produceAt));
  const reads = union(needs.map((need) => need.set));
  const underProduct = overwrites ? (typeof produceAt === "string" ? reads : -1n) & ~product : 0n;
  const removes = outputs.some(({ isBlind }) => isBlind) ? -1n : union(consumes) | underProduct;
  const added = outputs.filter((output) => output.tiles[0] === 0).length;
  const gain = added - needs.reduce((sum, need) => sum + need.removes, 0);
  return { rule, reads, consumes, removes, writes: written | (consumes.length > 0 ? 1n : 0n), product, gain };
}

/** Drops each rule that must run out on a finite grid, until those that are left keep one another going. */
function selfSustaining(flows: readonly TileFlow[], falls: boolean): readonly TileFlow[] {
  const written = union(flows.map(({ writes }) => writes));
  const removed = union(flows.map(({ removes }) => removes));
  const grows = flows.some(({ gain }) => gain > 0);
  const left = flows.filter(
    ({ reads, consumes, writes, product, gain }) =>
      writes !== 0n &&
      (falls || (reads & written) !== 0n) &&
      consumes.every((set) => (set & written) !== 0n) &&
      (product === 0n || (product & removed) !== 0n) &&
      (gain >= 0 || grows),
  );
  return left.length === flows.length ? left : selfSustaining(left, falls);
}

/** Splits rules into the groups that have a tile in common. */
function groupsSharingTiles(flows: readonly TileFlow[]): TileFlow[][] {
  let groups: { tiles: bigint; members: TileFlow[] }[] = [];
  for (const flow of flows) {
    const tiles = (flow.product | union(flow.consumes)) & ~1n;
    const joined = groups.filter((group) => (group.tiles & tiles) !== 0n);
    groups = groups.filter((group) => !joined.includes(group));
    const members = [...joined.flatMap((group) => group.members), flow];
    groups.push({ tiles: tiles | union(joined.map((group) => group.tiles)), members });
  }
  return groups.map(({ members }) => members);
}

/** Runs a single rule, since counting cannot tell a cycle from a rule that moves a tile one way or rewrites it unchanged. */
function cyclesAlone(rule: FileRule, tiles: readonly string[], gravity: Gravity | null): boolean {
  const finder = new Finder([compileRule(rule, tiles)], tiles.length, gravity);
  // Without a margin, the edges hold falling tiles in their places.
  for (const margin of gravity ? [2, 0] : [2]) {
    for (const instance of instancesOf(rule, tiles, createRandom("check"), { filler: 0, margin })) {
      if (runChain(finder, instance, [...instance.own], { maxDepth: 100 }).stopped === "cycle") return true;
    }
  }
  return false;
}

/** Reports the rules that can give one another back all that they use up. */
export function checkEndless(ruleSet: RuleSet, skipped: ReadonlySet<string>, report: Report): void {
  const { tiles, rules } = ruleSet;
  const gravity = gravityOf(ruleSet);
  const flows = rules.filter(isFileRule).flatMap((rule) => (skipped.has(rule.id) ? [] : flowOf(rule, tiles)));
  for (const group of groupsSharingTiles(selfSustaining(flows, gravity !== null))) {
    const [first, ...others] = group.map(({ rule }) => rule).sort((a, b) => rules.indexOf(a) - rules.indexOf(b));
    if (others.length === 0 && !cyclesAlone(first, tiles, gravity)) continue;
    const names = others.slice(0, 10).map(({ id }) => JSON.stringify(id));
    const who = others.length === 0 ? "it can feed itself" : `it and ${names.join(", ")} can feed each other`;
    const how =
      gravity && others.length === 0 && !cyclesAlone(first, tiles, null)
        ? "as its tiles fall back into place"
        : "giving back the tiles that were used up";
    const message = `${who} for ever, ${how}. Consume more than is produced, or produce another tile.`;
    report("endless", ["rules", rules.indexOf(first)], message, "warning");
  }
}
