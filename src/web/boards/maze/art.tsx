import type { Seat } from "knockon";
import type { MazeCell, MazeTile } from "knockon/games";
import { memo, type ReactNode } from "react";

/** A cell's side in the drawing. Everything is drawn around its cell's centre. */
export const UNIT = 100;

/** Each shape's tiles, turning clockwise, and its path at the first of them. */
const SHAPES = [
  { tiles: "│─", path: "M0-50.6V50.6", ways: ["north and south", "east and west"] },
  {
    tiles: "└┌┐┘",
    path: "M0-50.6V-14Q0 0 14 0H50.6",
    ways: ["north and east", "east and south", "south and west", "west and north"],
  },
  {
    tiles: "├┬┤┴",
    path: "M0-50.6V50.6M0 0H50.6",
    ways: ["all but west", "all but north", "all but east", "all but south"],
  },
  { tiles: "┼", path: "M0-50.6V50.6M-50.6 0H50.6", ways: ["all four ways"] },
];

function shapeOf(tile: MazeTile): (typeof SHAPES)[number] & { quarters: number } {
  const shape = SHAPES.find(({ tiles }) => tiles.includes(tile)) ?? SHAPES[0];
  return { ...shape, quarters: shape.tiles.indexOf(tile) };
}

/** The tile after so many quarter turns clockwise, which may be negative. */
export function turned(tile: MazeTile, by: number): MazeTile {
  const { tiles, quarters } = shapeOf(tile);
  return tiles[(quarters + (by & 3)) % tiles.length] as MazeTile;
}

export function describeTile(tile: MazeTile): string {
  const { ways, quarters } = shapeOf(tile);
  return `open ${ways[quarters]}`;
}

export const at = ([row, column]: Readonly<MazeCell>): string => `translate(${column * UNIT} ${row * UNIT})`;

interface TileProps {
  tile: MazeTile;
  row?: number;
  column?: number;
  fixed?: boolean;
  lit?: boolean;
}

export const Tile = memo(function Tile({ tile, row = 0, column = 0, fixed, lit }: TileProps): ReactNode {
  const { path, quarters } = shapeOf(tile);
  return (
    <g
      className="maze-tile"
      data-fixed={fixed || undefined}
      data-lit={lit || undefined}
      transform={`${at([row, column])} rotate(${90 * quarters})`}
    >
      <rect x={-48.5} y={-48.5} width={97} height={97} rx={9} />
      <path className="maze-verge" d={path} />
      <path className="maze-way" d={path} />
    </g>
  );
});

export function Gem(): ReactNode {
  return (
    <g className="maze-gem">
      <path className="maze-gem-body" d="M-16-22H16L29-6 0 27-29-6Z" />
      <path className="maze-gem-light" d="M-16-22H0L-10-6 0 27-29-6Z" />
      <path className="maze-gem-table" d="M0-22 10-6H-10Z" />
    </g>
  );
}

/** Pawns differ by their number as well as by their colour. */
export function Pawn({ seat }: { seat: Seat }): ReactNode {
  return (
    <g className="maze-pawn">
      <ellipse cy={28} rx={24} ry={7} />
      <path d="M-11-9A16 16 0 1 1 11-9C14 1 23 9 23 21Q23 29 0 29T-23 21C-23 9-14 1-11-9Z" />
      <text y={21}>{seat + 1}</text>
    </g>
  );
}
