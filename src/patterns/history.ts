import { netOf, type Writes } from "./fire.ts";
import type { Grid } from "./grid.ts";

/**
 * The grids on which a chain's waves began, kept as differences. It is JSON.
 * A running hash of the grid finds the candidates for a repeat, and the differences confirm one exactly.
 */
export interface History {
  /** Of the grid after each wave, relative to the first grid, whose own is 0. */
  readonly hashes: number[];
  readonly waves: Writes[];
}

export const newHistory = (): History => ({ hashes: [0], waves: [] });

function mix(cell: number, tile: number): number {
  const mixed = Math.imul(cell * 67 + tile + 1, 0x9e3779b1);
  // 30 bits stay a small integer on every runtime.
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 2;
}

/** Notes a wave's net writes. Gives the earlier wave, from 0, that began on the grid as it is now, or -1. */
export function addWave({ hashes, waves }: History, grid: Pick<Grid, "cells">, net: Writes): number {
  let hash = hashes[waves.length];
  for (let i = 0; i < net.length; i += 2) hash ^= mix(net[i], net[i + 1]) ^ mix(net[i], grid.cells[net[i]]);
  waves.push(net);
  hashes.push(hash);
  for (let wave = waves.length - 1; wave >= 0; wave--) {
    if (hashes[wave] === hash && netOf(grid, waves.slice(wave).flat()).length === 0) return wave;
  }
  return -1;
}
