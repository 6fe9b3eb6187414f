import type { Seat } from "knockon";
import type { MazeCell, MazeShift, MazeState } from "knockon/games";
import type { CSSProperties, ReactNode } from "react";
import { at, Gem, Pawn, Tile, UNIT } from "./art.tsx";
import { describeCell, directionOf, isInLine, outside, plus, same } from "./geometry.ts";

interface DrawingProps {
  view: MazeState;
  /** A shift that is previewed or under way. Its line is drawn one cell along. */
  slide: MazeShift | null;
  /** The cells that the pawn can reach, as they lie after `slide`. */
  lit: readonly MazeCell[];
  path: readonly MazeCell[];
  /** The objective has been taken, and the next is yet to come. */
  taken: boolean;
  active: Seat | undefined;
}

/** From this side up, a ring around each piece helps to find it. */
const BEACONS_FROM = 15;

/** Where pawns that share a cell stand. */
const CROWD = [
  [-19, -12],
  [19, 12],
  [19, -16],
  [-19, 16],
];

/** The maze as a picture, with a margin of one cell for the tiles that go in and out. */
export function Drawing({ view, slide, lit, path, taken, active }: DrawingProps): ReactNode {
  const { size, tiles, objective } = view;
  const isLit = new Set(lit.map(String));
  const direction: MazeCell = slide ? directionOf(slide.insert, size) : [0, 0];
  const entrance = slide && outside(slide.insert, size);
  const slides = (cell: MazeCell): boolean => slide !== null && isInLine(cell, slide.insert);
  const landing = (cell: MazeCell): MazeCell => (slides(cell) ? plus(cell, direction) : cell);
  const falls = (cell: MazeCell): boolean => landing(cell).some((n) => n < 0 || n >= size);
  const pawns = view.pawns.map((cell) => (entrance && falls(cell) ? entrance : cell));
  const gem = objective === "spare" ? entrance : objective;

  const ground = (sliding: boolean): ReactNode[] =>
    tiles.map((tile, index) => {
      const [row, column] = [Math.floor(index / size), index % size];
      if (slides([row, column]) !== sliding) return null;
      const shines = isLit.size > 0 && isLit.has(`${landing([row, column])}`);
      const fixed = row % 2 === 0 && column % 2 === 0;
      return <Tile key={`${row},${column}`} tile={tile} row={row} column={column} fixed={fixed} lit={shines} />;
    });

  const beacon = size >= BEACONS_FROM && <circle className="maze-beacon" r={72} />;
  const pieces = (sliding: boolean): ReactNode => (
    <>
      {gem && slides(gem) === sliding && (
        <g transform={at(gem)} className="maze-objective" data-taken={taken} data-piece="objective">
          <circle className="maze-halo" r={41} />
          {beacon}
          <Gem />
          <text className="maze-point">+1</text>
        </g>
      )}
      {[...pawns.entries()].map(([seat, cell]) => {
        if (slides(cell) !== sliding) return null;
        const others = [...pawns.keys()].filter((other) => same(pawns[other], cell));
        const shares = others.length > 1 || (!taken && same(gem, cell));
        const aside = shares ? `translate(${CROWD[others.indexOf(seat)].join(" ")}) scale(0.74)` : undefined;
        return (
          <g key={seat} transform={at(cell)} data-piece={`pawn-${seat}`} data-seat={seat} data-active={seat === active}>
            {beacon}
            <g transform={aside}>
              <Pawn seat={seat} />
            </g>
          </g>
        );
      })}
    </>
  );

  const moving = { "--dx": `${direction[1] * UNIT}px`, "--dy": `${direction[0] * UNIT}px` } as CSSProperties;
  const side = size * UNIT;
  return (
    <svg
      className="maze-drawing"
      viewBox={`${-1.5 * UNIT} ${-1.5 * UNIT} ${side + 2 * UNIT} ${side + 2 * UNIT}`}
      role="img"
      aria-label={describeBoard(view)}
    >
      <rect className="maze-tray" x={-62} y={-62} width={side + 24} height={side + 24} rx={20} />
      <g className="maze-numbers" style={{ fontSize: Math.min(40, 17 + 2 * size) }}>
        {[...Array(size).keys()].flatMap((line) => [
          <text key={`column ${line}`} x={line * UNIT} y={-1.3 * UNIT}>
            {line + 1}
          </text>,
          <text key={`row ${line}`} x={-1.3 * UNIT} y={line * UNIT}>
            {line + 1}
          </text>,
        ])}
      </g>
      {ground(false)}
      {slide && entrance && (
        <g key={`ground ${slide.insert}`} className="maze-slide" style={moving}>
          {ground(true)}
          <Tile tile={slide.tile} row={entrance[0]} column={entrance[1]} lit={isLit.has(`${slide.insert}`)} />
          <rect className="maze-newcomer" transform={at(entrance)} x={-47} y={-47} width={94} height={94} rx={9} />
        </g>
      )}
      {path.length > 1 && (
        <polyline className="maze-trail" points={path.map(([row, column]) => [column * UNIT, row * UNIT]).join(" ")} />
      )}
      {pieces(false)}
      {slide && (
        <g key={`pieces ${slide.insert}`} className="maze-slide" style={moving}>
          {pieces(true)}
        </g>
      )}
    </svg>
  );
}

function describeBoard({ size, pawns, objective }: MazeState): string {
  const gem = objective === "spare" ? "on the spare tile" : `at ${describeCell(objective)}`;
  const places = pawns.map((cell, seat) => `Pawn ${seat + 1} is at ${describeCell(cell)}.`);
  return [`A maze of ${size} by ${size} tiles. The gem is ${gem}.`, ...places].join(" ");
}
