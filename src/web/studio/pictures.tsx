// Small pictures of tiles, of the cells of a rule and of whole rules.
import type { Rule, TileLook } from "knockon/patterns";
import { type CSSProperties, createContext, type ReactNode, useContext } from "react";
import { Block } from "../boards/blocks/block.tsx";
import { type Mark, sketchOf } from "../boards/blocks/sketch.ts";

/** The looks of the draft's tiles, in order. */
export const Looks = createContext<readonly TileLook[]>([]);

export function Tile({ name }: { name: string }): ReactNode {
  const look = useContext(Looks).find((other) => other.name === name);
  return <Block look={look ?? { name: "", letter: "?", color: "#b0291e" }} />;
}

export function describeMark({ kind, tiles }: Mark): string {
  if (kind === "blank") return "any";
  if (kind === "empty") return "must be empty";
  if (kind === "same") return tiles.length === 0 ? "the same tile" : `the same of ${tiles.join(" or ")}`;
  return `${kind === "not" ? "not " : ""}${tiles.join(" or ")}`;
}

/** What one cell of a rule asks for. It is a picture: whatever holds it gives the name. */
export function MarkPicture({ kind, tiles }: Mark): ReactNode {
  return (
    <span className="studio-mark" data-kind={kind} data-many={tiles.length > 1 || undefined} aria-hidden="true">
      {tiles.slice(0, 4).map((name) => (
        <Tile key={name} name={name} />
      ))}
    </span>
  );
}

/** A small drawing of any rule, which fits a square of `--fit`. */
export function RulePicture({ rule, showAnchor }: { rule: Rule; showAnchor?: boolean }): ReactNode {
  const { rows } = sketchOf(rule);
  const columns = Math.max(1, ...rows.map((row) => row.length));
  const [left, top] = (showAnchor && "shape" in rule && rule.anchor) || [];
  const style = { "--columns": columns, "--span": Math.max(3, columns, rows.length) } as CSSProperties;
  const cells = rows.flatMap((row, y) => row.map((mark, x) => ({ mark, x, y })));
  return (
    <span className="studio-picture" style={style} aria-hidden="true">
      {cells.map(({ mark, x, y }) => (
        <span key={`${x} ${y}`} data-anchor={(x === left && y === top) || undefined}>
          <MarkPicture {...mark} />
        </span>
      ))}
    </span>
  );
}
