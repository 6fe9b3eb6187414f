import type { CSSProperties, ReactNode } from "react";

export interface BlockLook {
  readonly name: string;
  readonly letter: string;
  /** As `#rrggbb`. */
  readonly color: string;
}

/** A tile of any other name shows its letter. */
const ICONS = new Map([
  ["Work", "M4 8h16v11H4zM9 8V5h6v3M4 13h16M12 12v2.5"],
  ["Study", "M12 7C10 5.5 7 5 3.5 5.5v12.5C7 17.5 10 18 12 19.5 14 18 17 17.5 20.5 18V5.5C17 5 14 5.5 12 7zv12.5"],
  ["Networking", "M9 11a3 3 0 100-6 3 3 0 000 6zM3 19a6 5 0 0112 0M15.5 5.3a3 3 0 010 5.4M18 14.6c1.8.8 3 2.4 3 4.4"],
  ["Insight", "M9.5 17c0-3-3.2-3.7-3.2-7.5a5.7 5.7 0 0111.4 0c0 3.8-3.2 4.5-3.2 7.5zM10.2 20.5h3.6"],
  ["Funding", "M5 7c0 4 14 4 14 0S5 3 5 7v10c0 4 14 4 14 0V7M5 12c0 4 14 4 14 0"],
  ["Success", "M7 4h10v5a5 5 0 01-10 0zM7 6H3.5c0 3.5 1.5 5 4 5M17 6h3.5c0 3.5-1.5 5-4 5M12 14v6M8 20h8"],
  ["CareerOpportunity", "M4 20h16M7 20V4h10v16M13.5 12v1"],
]);

/** Whether dark ink stands out more than white on a colour. */
function isLight(color: string): boolean {
  const [red, green, blue] = [1, 3, 5].map((at) => (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.3;
}

/** A tile, which fills the box that it is put in. It is a picture: whatever holds it gives the name. */
export function Block({ look: { name, letter, color } }: { look: BlockLook }): ReactNode {
  const icon = ICONS.get(name);
  const style = { "--block": color, color: isLight(color) ? "#2a2113" : "#fff" } as CSSProperties;
  return (
    <svg className="blocks-block" style={style} viewBox="-5 -4 34 34" aria-hidden="true">
      {icon ? (
        <path d={icon} />
      ) : (
        <text x={12} y={19}>
          {letter}
        </text>
      )}
    </svg>
  );
}
