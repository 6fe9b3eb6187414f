// The small SVG picture of each game in the lobby.
import type { ReactNode } from "react";

const seat = (number: number | string): string => `var(--seat-${number})`;

function Picture({ tint, children }: { tint: number; children: ReactNode }): ReactNode {
  return (
    <svg
      className="art"
      data-seat={tint}
      viewBox="0 0 160 100"
      aria-hidden="true"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {children}
    </svg>
  );
}

/** Draws each character of a small map, given its place. */
function plot(rows: readonly string[], draw: (char: string, x: number, y: number) => ReactNode): ReactNode {
  return rows.flatMap((row, y) => [...row].map((char, x) => <g key={`${x},${y}`}>{draw(char, x, y)}</g>));
}

export function ConnectFourArt(): ReactNode {
  return (
    <Picture tint={0}>
      <rect x="26" y="12" width="108" height="76" rx="7" fill="light-dark(#2c3a45, #46535f)" />
      {plot(["....0.", "..101.", ".111", "101100"], (char, x, y) => (
        <circle cx={37.5 + x * 17} cy={24.5 + y * 17} r="6.6" fill={char === "." ? "var(--seat-soft)" : seat(char)} />
      ))}
      <path d="M54.5 75.5l51-51" stroke="#fff" strokeWidth="2.2" />
    </Picture>
  );
}

export function BlocksArt(): ReactNode {
  return (
    <Picture tint={2}>
      {plot(["..1...", ".131.4", "..1.2.", "3...24"], (char, x, y) => (
        <rect
          x={24.5 + x * 19}
          y={13.5 + y * 19}
          width="16"
          height="16"
          rx="4"
          fill={char === "." ? "var(--text)" : seat(char)}
          opacity={char === "." ? 0.08 : 1}
        />
      ))}
      <path d="M70.5 35.5l1.4 3.6 3.6 1.4-3.6 1.4-1.4 3.6-1.4-3.6-3.6-1.4 3.6-1.4z" fill="#fff" />
    </Picture>
  );
}

const ARMS: Record<string, string> = {
  "┌": "DR",
  "┐": "DL",
  "└": "UR",
  "┘": "UL",
  "─": "LR",
  "│": "UD",
  "┬": "LRD",
  "┴": "LRU",
  "├": "UDR",
};
const ARM_PATHS: Record<string, string> = { U: "v-11", D: "v11", L: "h-11", R: "h11" };

export function MazeArt(): ReactNode {
  return (
    <Picture tint={3}>
      {plot(["┌─┐┌┐", "│┌┴┘│", "└┘─├┘"], (char, x, y) => {
        const [left, top] = [21 + x * 24, 15 + y * 24 + (x === 3 ? 7 : 0)];
        return (
          <>
            <rect x={left} y={top} width="22" height="22" rx="3" fill="light-dark(#3f7d57, #3a6b4d)" />
            <path
              d={[...ARMS[char]].map((arm) => `M${left + 11} ${top + 11}${ARM_PATHS[arm]}`).join("")}
              stroke="#f1e8d0"
              strokeWidth="8"
              strokeLinecap="butt"
            />
            <circle cx={left + 11} cy={top + 11} r="4" fill="#f1e8d0" />
          </>
        );
      })}
      <circle cx="32" cy="74" r="5.5" fill={seat(0)} stroke="#fff" strokeWidth="1.5" />
      <path d="M128 19.5l6 6.5-6 6.5-6-6.5z" fill={seat(2)} stroke="#fff" strokeWidth="1.5" />
      <path d="M99 10l5 5 5-5" fill="none" stroke="var(--text-soft)" strokeWidth="2.2" />
    </Picture>
  );
}

export function LanesArt(): ReactNode {
  const drone = (x: number, y: number, side: number): ReactNode => (
    <path
      d="M0-10l9 18-9-4.5-9 4.5z"
      transform={`translate(${x} ${y}) rotate(${side * 180})`}
      fill={seat(side)}
      stroke={seat(side)}
      strokeWidth="2"
    />
  );
  return (
    <Picture tint={1}>
      {[24, 63, 102].map((x) => (
        <rect key={x} x={x} y="12" width="34" height="76" rx="6" fill="var(--text)" opacity="0.08" />
      ))}
      {drone(41, 29, 1)}
      {drone(119, 29, 1)}
      {drone(80, 71, 0)}
      {drone(119, 71, 0)}
      <path d="M80 55V42" stroke={seat(0)} strokeWidth="2" strokeDasharray="2 4" />
      <path d="M80 17l3 7.5 7.5-3-3 7.5 6 3.5-8 1.5 1 6-6.5-4-6.5 4 1-6-8-1.5 6-3.5-3-7.5 7.5 3z" fill={seat(2)} />
    </Picture>
  );
}

export function PlainArt(): ReactNode {
  return (
    <Picture tint={5}>
      {[38, 24, 10, 0].map((tilt, place) => (
        <rect
          key={tilt}
          x={28 + place * 28}
          y="26"
          width="13"
          height="50"
          rx="3"
          fill={seat([0, 2, 3, 1][place])}
          transform={`rotate(${tilt} ${41 + place * 28} 76)`}
        />
      ))}
    </Picture>
  );
}
