import { netWrites, type Writes } from "./fire.ts";
import type { Grid } from "./grid.ts";

/**
 * The grids on which a chain's waves began, kept as differences. It is JSON.
 * A running hash of the grid finds the candidates for a repeat, and the differences confirm one exactly.
 */
export interface History {
  readonly waves: Writes[];
  /** Of the grid as it is, relative to the first grid, whose own is 0. */
  hash: number;
  /** The hashes on which the first few waves began. Most chains are short, and a list is cheaper than a table. */
  readonly early: number[];
  /** The later waves, by the hash on which they began. */
  later: Record<number, number[]> | null;
}

const EARLY = 16;
const NONE: readonly number[] = [];

export const newHistory = (): History => ({ waves: [], hash: 0, early: [], later: null });

function mix(cell: number, tile: number): number {
  const mixed = Math.imul(cell * 67 + tile + 1, 0x9e3779b1);
  // 30 bits stay a small integer on every runtime.
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 2;
}

/** Notes a wave's net writes. Gives the earlier wave, from 0, that began on the grid as it is now, or -1. */
export function addWave(history: History, grid: Pick<Grid, "cells">, net: Writes): number {
  const { waves, early } = history;
  let { hash } = history;
  if (waves.length < EARLY) early.push(hash);
  else {
    history.later ??= {};
    history.later[hash] = [...(history.later[hash] ?? []), waves.length];
  }
  waves.push(net);
  for (let i = 0; i < net.length; i += 2) hash ^= mix(net[i], net[i + 1]) ^ mix(net[i], grid.cells[net[i]]);
  history.hash = hash;
  for (let wave = 0; wave < early.length; wave++)
    if (early[wave] === hash && isSameAsBefore(waves, wave, grid)) return wave;
  for (const wave of history.later?.[hash] ?? NONE) if (isSameAsBefore(waves, wave, grid)) return wave;
  return -1;
}

function isSameAsBefore(waves: readonly Writes[], wave: number, grid: Pick<Grid, "cells">): boolean {
  return netWrites(grid, waves.slice(wave).flat()).length === 0;
}
