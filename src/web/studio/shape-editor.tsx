import { orientations, PATTERN_LIMITS, type Point, type ShapeRule, type Symmetry } from "knockon/patterns";
import { type ReactNode, useContext, useState } from "react";
import { flushSync } from "react-dom";
import { Button, Segmented } from "../ui/index.ts";
import { count } from "../words.ts";
import { CellGrid, type CellView, type Stroke } from "./cell-grid.tsx";
import { Captioned, Palette } from "./fields.tsx";
import { describeMark, Looks, MarkPicture, RulePicture } from "./pictures.tsx";
import { applyBrush, drawingOf, isAt, type PaintMode, readEntry, ruleOf, type Tool } from "./shape-edits.ts";

const TOOLS: readonly (readonly [Tool, string, string])[] = [
  ["erase", "Erase", "Takes a cell out of the shape. A right click does too."],
  ["anchor", "Anchor", "Pick the cell that the shape turns about, where its product lands."],
  ["keep", "Keep", "Pick the tiles that stay on the grid when the rule fires."],
  ["empty", "Empty", "These cells must have no tile."],
  ["same", "Same", "These cells must all hold one tile, whichever it is."],
];

const PAINT_MODES: Record<PaintMode, string> = {
  is: "Click or drag to draw the shape.",
  or: "Paint over a cell to accept this tile there as well.",
  not: "These cells may hold anything but this tile, or be empty.",
};

const SYMMETRIES: readonly (readonly [Symmetry, string])[] = [
  ["none", "As drawn"],
  ["rotate", "Turned"],
  ["mirror", "Mirrored"],
  ["all", "Both"],
];

interface ShapeEditorProps {
  rule: ShapeRule;
  set(fields: Partial<ShapeRule>, gesture?: string): void;
}

export function ShapeEditor({ rule, set }: ShapeEditorProps): ReactNode {
  const looks = useContext(Looks);
  const [brush, setBrush] = useState<Tool | number>(0);
  const [paintMode, setPaintMode] = useState<PaintMode>("is");
  const tile = typeof brush === "number" ? (looks[brush] ?? looks[0]).name : null;

  // The rule holds only the smallest drawing. Where that lies on the canvas is kept here, so that it does not jump.
  const [columns, rows] = [rule.shape[0].length, rule.shape.length];
  const side = Math.min(PATTERN_LIMITS.shapeSide, Math.max(7, columns + 1, rows + 1));
  const [pinned, setPinned] = useState<Point>({ x: (side - columns) >> 1, y: (side - rows) >> 1 });
  const corner = { x: Math.min(pinned.x, side - columns), y: Math.min(pinned.y, side - rows) };
  const drawing = drawingOf(rule, corner);

  function onTouch(at: Point, { gesture, isDrag, erases }: Stroke): void {
    if (isDrag && !erases && (brush === "anchor" || brush === "keep")) return;
    const next = applyBrush(drawing, at, erases ? "erase" : tile === null ? (brush as Tool) : { tile, paintMode });
    if (next.cells.length > 0) setPinned({ x: Math.min(...next.cells.map(({ x }) => x)), y: next.cells[0].y });
    // Rendered at once, since a quick drag reaches the next cell before React would have.
    flushSync(() => set(ruleOf(rule, next), gesture));
  }

  function cellAt(at: Point): CellView {
    const cell = drawing.cells.find((other) => isAt(other, at));
    if (!cell) return { label: "not in the shape" };
    const mark = readEntry(cell.entry);
    const marks = [isAt(at, drawing.anchor) && "anchor", cell.keep && "kept"];
    return {
      label: [describeMark(mark), ...marks.filter(Boolean)].join(", "),
      content: <MarkPicture {...mark} />,
      marks,
    };
  }

  const turns = drawing.cells.length > 0 ? orientations(rule) : [];
  return (
    <>
      <div className="studio-canvas">
        <CellGrid label="Shape" width={side} height={side} cellAt={cellAt} onTouch={onTouch} />
        <div className="stack">
          <Palette
            label="Tile to draw"
            chosen={tile === null ? [] : [tile]}
            onPick={(name) => setBrush(looks.findIndex((look) => look.name === name))}
          />
          <Segmented
            label="How the tile is drawn"
            value={paintMode}
            options={[
              ["is", "Is"],
              ["or", "Or"],
              ["not", "Not"],
            ]}
            onChange={(next) => {
              setPaintMode(next);
              if (tile === null) setBrush(0);
            }}
          />
          <fieldset className="studio-tools" aria-label="Tools">
            {TOOLS.map(([tool, name]) => (
              <Button key={tool} className="compact" aria-pressed={brush === tool} onClick={() => setBrush(tool)}>
                {name}
              </Button>
            ))}
          </fieldset>
          <p className="muted studio-hint">{TOOLS.find(([tool]) => tool === brush)?.[2] ?? PAINT_MODES[paintMode]}</p>
        </div>
      </div>
      <Captioned caption={`Symmetry: ${count(turns.length, "orientation")}`}>
        <Segmented
          label="Symmetry"
          value={rule.symmetry ?? "none"}
          options={SYMMETRIES}
          onChange={(symmetry) => set({ symmetry })}
        />
      </Captioned>
      {turns.length > 0 && (
        <ul className="plain-list studio-turns" aria-label="Orientations">
          {turns.map((turn) => (
            <li key={String(turn.shape)}>
              <RulePicture rule={turn} showAnchor />
              <span className="visually-hidden">{turn.shape.join(" / ")}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
