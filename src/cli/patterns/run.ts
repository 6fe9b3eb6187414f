// `knockon patterns run`: runs one chain on a grid, and prints the grid after each wave.
import { existsSync } from "node:fs";
import { createRandom, KnockonError, unwrap } from "knockon";
import {
  compileRules,
  type Grid,
  type Match,
  makeGrid,
  type Point,
  parseGrid,
  parseRules,
  type RuleSet,
  type Stopped,
  tileLooks,
  type Wave,
} from "knockon/patterns";
import { readText, unwrapFrom } from "../../node/files.ts";
import { cellAt, checkGrid, everyCell, pointOf } from "../../patterns/grid.ts";
import { parseJson } from "../../text/json.ts";
import { plural } from "../../text/plural.ts";
import { printable } from "../../text/printable.ts";
import { suggest } from "../../text/suggest.ts";
import { printJson } from "../output.ts";
import { readRuleFile } from "./read.ts";

export interface CellFlag extends Point {
  readonly name: string;
}

export interface RunFlags {
  example?: string;
  place?: CellFlag[];
  changed?: CellFlag[];
  why?: CellFlag[];
  maxDepth: number;
  seed?: string;
  json?: boolean;
}

async function readGrid(ruleSet: RuleSet, source: string): Promise<Grid> {
  if (source !== "-" && !existsSync(source)) {
    const drawn = parseGrid(ruleSet, source.split("/"));
    if (drawn.ok) return drawn.value;
    throw new KnockonError(
      "bad-grid",
      `${source}: there is no such file, and as rows of letters, ${drawn.error.message}`,
    );
  }
  const text = await readText(source);
  if (!text.trimStart().startsWith("{")) return unwrapFrom(source, parseGrid(ruleSet, text));
  const grid = unwrapFrom(source, parseJson(text)).value as Grid;
  checkGrid(grid);
  if (!Array.isArray(grid.cells)) throw new KnockonError("bad-grid", `${source}: "cells" must be a list of numbers.`);
  return grid;
}

async function startOf(ruleSet: RuleSet, source: string | undefined, name: string | undefined) {
  const names = (ruleSet.examples ?? []).map((example) => example.name);
  const known = names.length > 0 ? ` The examples are: ${names.join("; ")}.` : "";
  if (source === undefined && name === undefined && ruleSet.opening) {
    return { grid: unwrapFrom('"opening"', parseGrid(ruleSet, ruleSet.opening)), changed: [] };
  }
  if ((source === undefined) === (name === undefined)) {
    throw new KnockonError("bad-setting", `Give either a grid or --example.${known}`);
  }
  if (source !== undefined) return { grid: await readGrid(ruleSet, source), changed: [] };
  const example = ruleSet.examples?.find((other) => other.name === name);
  if (!example)
    throw new KnockonError("bad-setting", `There is no example "${name}".${suggest(name ?? "", names) || known}`);
  return {
    grid: unwrap(parseGrid(ruleSet, example.grid)),
    changed: (example.changed ?? []).map(([x, y]) => ({ x, y })),
  };
}

function tileNamed(ruleSet: RuleSet, name: string): number {
  const looks = tileLooks(ruleSet);
  const tile = ruleSet.tiles.indexOf(name) + 1 || looks.findIndex(({ letter }) => letter === name) + 1;
  if (tile > 0 || name === ".") return tile;
  const mend = suggest(name, ruleSet.tiles) || ` There are: ${ruleSet.tiles.join(", ")}.`;
  throw new KnockonError("unknown-tile", `There is no tile "${name}".${mend}`);
}

/** The grid, with brackets around the cells that have just changed. */
function draw(ruleSet: RuleSet, grid: Grid, changed: readonly Point[]): string[] {
  const marked = new Set(changed.map(({ x, y }) => y * grid.width + x));
  const cell = (letter: string, place: number): string => (marked.has(place) ? `[${letter}]` : ` ${letter} `);
  return makeGrid(ruleSet, grid).map((row, y) =>
    `  ${[...row].map((letter, x) => cell(letter, y * grid.width + x)).join("")}`.trimEnd(),
  );
}

const named = ({ id, anchor }: Match): string => `${id} at ${anchor.x},${anchor.y}`;

/** Each line once, since a shape often loses in several orientations at a time. */
function counted(lines: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].map(([line, times]) => (times > 1 ? `${line} (${times} times)` : line));
}

const ENDINGS: Record<Stopped, string> = {
  settled: "Settled",
  cycle: "Stopped on a cycle",
  depth: "Stopped at the depth limit",
  cancelled: "Cancelled",
};

export async function runFile(file: string, source: string | undefined, flags: RunFlags): Promise<void> {
  const ruleSet = unwrapFrom(file, parseRules(await readRuleFile(file)));
  const matcher = unwrap(compileRules(ruleSet));
  const { grid, changed: drawn } = await startOf(ruleSet, source, flags.example);
  const { place = [], maxDepth } = flags;
  for (const { x, y, name } of place) grid.cells[cellAt(grid, x, y)] = tileNamed(ruleSet, name);
  const given = [...drawn, ...place, ...(flags.changed ?? [])];
  const changed = given.length > 0 ? given : everyCell(grid).map((cell) => pointOf(cell, grid.width));
  const why = (flags.why ?? []).map(({ x, y, name }) => matcher.whyNot(grid, name, x, y));

  const print = (lines: readonly string[]): void => {
    if (!flags.json) console.log(lines.map(printable).join("\n"));
  };
  const key = tileLooks(ruleSet).map(({ letter, name }) => `${letter} ${name}`);
  print([key.join(", "), "", "Start", ...draw(ruleSet, grid, given), ...why.map(({ message }) => `  ${message}`)]);
  const waves: Wave[] = [];
  const { fired, stopped } = matcher.chain(grid, changed, {
    maxDepth,
    random: flags.seed === undefined ? undefined : createRandom(flags.seed),
    onWave(wave) {
      waves.push(wave);
      const winners = wave.fired.map(
        (match) => `  ${named(match)} fires${match.score ? `, scoring ${match.score}` : ""}`,
      );
      const losers = wave.beaten.map((match) => `  ${named(match)} loses to ${named(match.by)}`);
      const fell = wave.drops?.length ? [`  ${plural(wave.drops.length, "tile")} fell ${ruleSet.fall}`] : [];
      print(["", `Wave ${wave.wave}`, ...winners, ...counted(losers), ...fell, ...draw(ruleSet, grid, wave.changes)]);
    },
  });
  print(["", `${ENDINGS[stopped]} after ${plural(waves.length, "wave")}, with ${fired.length} fired.`]);
  if (flags.json) printJson({ waves, fired, stopped, grid, why });
}
