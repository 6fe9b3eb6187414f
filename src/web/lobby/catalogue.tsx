import type { ReactNode } from "react";
import { BlocksArt, ConnectFourArt, LanesArt, MazeArt, PlainArt } from "./art.tsx";

interface Entry {
  readonly blurb: string;
  readonly Art: () => ReactNode;
}

/** What the lobby shows of the shipped games, in its order. It is kept apart from their rules, which it never loads. */
const SHIPPED = new Map<string, Entry>([
  ["lanes", { blurb: "A duel of drones, where one card can set off five more.", Art: LanesArt }],
  ["blocks", { blurb: "Build a life from blocks, and let each shape complete the next.", Art: BlocksArt }],
  ["maze", { blurb: "Shift the walls, then race your rivals to the prize.", Art: MazeArt }],
  ["connect-four", { blurb: "Four in a line wins. A minute to learn, and deeper than it looks.", Art: ConnectFourArt }],
]);

export const isShipped = (id: string): boolean => SHIPPED.has(id);

export const entryFor = (id: string): Entry =>
  SHIPPED.get(id) ?? { blurb: "A game of this server's own.", Art: PlainArt };

/** A server's own games come first. */
export const rankOf = (id: string): number => [...SHIPPED.keys()].indexOf(id);
