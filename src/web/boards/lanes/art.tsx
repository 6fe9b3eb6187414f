import type { ReactNode } from "react";
import type { Shape } from "./shapes.ts";

/** A picture in the colours of the nearest `data-seat`. */
export function Art({ shape, wide }: { shape: Shape; wide?: boolean }): ReactNode {
  const { wing, body, lines, lights = [], glyph } = shape;
  const both = (half: ReactNode): ReactNode => (
    <>
      {half}
      <g transform="scale(-1 1)">{half}</g>
    </>
  );
  // Outlines go under all fills, so that no seam shows where the halves meet.
  const part = (name: string, path = ""): ReactNode => (
    <>
      {both(<path className="lanes-art-edge" d={path} />)}
      {both(<path className={`lanes-art-${name}`} d={path} />)}
    </>
  );
  return (
    <svg className="lanes-art" viewBox={wide ? "-66 -25 132 50" : "-25 -25 50 50"} aria-hidden="true">
      {glyph ? (
        <>
          <circle className="lanes-art-disc" r="22" />
          <path className="lanes-art-glyph" d={glyph} />
        </>
      ) : (
        <>
          {part("wing", wing)}
          {part("body", body)}
          {both(<path className="lanes-art-lines" d={lines} />)}
          {both(
            lights.map(([x, y, r]) => <circle key={`${x} ${y}`} className="lanes-art-light" cx={x} cy={y} r={r} />),
          )}
        </>
      )}
    </svg>
  );
}

const SIGNS = {
  attack: "M6 0L7.7 4.3L12 6L7.7 7.7L6 12L4.3 7.7L0 6L4.3 4.3Z",
  hull: "M6 11.3L1.2 6.4A3.2 3.2 0 0 1 6 2.3A3.2 3.2 0 0 1 10.8 6.4Z",
  shield: "M6 0.5L11 2.2V6C11 9 8.5 10.7 6 11.7C3.5 10.7 1 9 1 6V2.2Z",
  speed: "M0.5 1H3.5L7 6L3.5 11H0.5L4 6ZM5.5 1H8.5L12 6L8.5 11H5.5L9 6Z",
  energy: "M7.5 0L1.5 7H5.3L4.5 12L10.5 5H6.7Z",
  cards: "M1 2.5H8V12H1ZM3.5 0H11V9.5H9.3V1.3H3.5Z",
  wait: "M2 0H10V2.5L7 6L10 9.5V12H2V9.5L5 6L2 2.5Z",
};

interface StatProps {
  kind: keyof typeof SIGNS;
  value: number;
  /** The card's own number. A value that differs is marked. */
  printed?: number;
  children?: ReactNode;
}

export function Stat({ kind, value, printed = value, children }: StatProps): ReactNode {
  const change = value > printed ? "up" : value < printed ? "down" : undefined;
  return (
    <span className="lanes-stat" data-stat={kind} data-change={change}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={SIGNS[kind]} />
      </svg>
      <b>{value}</b>
      {children}
    </span>
  );
}
