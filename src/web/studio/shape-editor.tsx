import { orientations, PATTERN_LIMITS, type Point, type ShapeRule, type Symmetry } from "knockon/patterns";
import { type ReactNode, useContext, useState } from "react";
import { flushSync } from "react-dom";
import { Button, Icon, Segmented } from "../ui/index.ts";
import { count } from "../words.ts";
import { CellGrid, type CellView, type Stroke } from "./cell-grid.tsx";
import { Captioned, Check, Palette } from "./fields.tsx";
import { describeMark, Looks, MarkPicture, RulePicture } from "./pictures.tsx";
import {
  applyBrush,
  type Drawing,
  drawingOf,
  isAt,
  type PaintMode,
  readEntry,
  ruleOf,
  sameCellOf,
  type Tool,
  type Written,
  writeCell,
  writtenBy,
} from "./shape-edits.ts";

const TOOLS: readonly (readonly [Tool, string, string])[] = [
  ["erase", "Erase", "Takes a cell out of the shape. A right click does too."],
  ["anchor", "Anchor", "Pick the cell that the shape turns about, where its product lands."],
  ["keep", "Keep", "Pick the tiles that stay on the grid when the rule fires."],
  ["empty", "Empty", "These cells must have no tile."],
  ["same", "Same", "These cells must all hold one tile, whichever it is."],
];

const BECOMES_TOOLS: typeof TOOLS = [
  ["erase", "Leave", "These cells stay as they are. A right click does this too."],
  ["empty", "Empty", "These cells are emptied."],
  ["same", "Same", "These cells get the tile that the shape's Same cells hold."],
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

const afterFiring = ({ shape, becomes = [] }: ShapeRule): string[] =>
  becomes.map((row, y) => row.replace(/\./g, (_, x) => shape[y][x]));

interface ShapeEditorProps {
  rule: ShapeRule;
  set(fields: Partial<ShapeRule>, gesture?: string): void;
}

export function ShapeEditor({ rule, set }: ShapeEditorProps): ReactNode {
  const looks = useContext(Looks);
  const [brush, setBrush] = useState<Tool | number>(0);
  const [paintMode, setPaintMode] = useState<PaintMode>("is");
  const [isAfter, setIsAfter] = useState(false);
  const tile = typeof brush === "number" ? (looks[brush] ?? looks[0]).name : null;

  // The rule holds only the smallest drawing. Where that lies on the canvas is kept here, so that it does not jump.
  const columns = Math.max(...[...rule.shape, ...(rule.becomes ?? [])].map((row) => row.length));
  const rows = Math.max(rule.shape.length, rule.becomes?.length ?? 0);
  const side = Math.min(PATTERN_LIMITS.shapeSide, Math.max(7, columns + 1, rows + 1));
  const [pinned, setPinned] = useState<Point>({ x: (side - columns) >> 1, y: (side - rows) >> 1 });
  const corner = { x: Math.min(pinned.x, side - columns), y: Math.min(pinned.y, side - rows) };
  const drawing = drawingOf(rule, corner);

  const same = sameCellOf(drawing.cells);
  const written = writtenBy(drawing);
  const tools = isAfter
    ? BECOMES_TOOLS.filter(([tool]) => tool !== "same" || same)
    : TOOLS.filter(([tool]) => tool !== "keep" || !rule.becomes);

  function redraw(next: Drawing, gesture?: string): void {
    const drawn = ruleOf(rule, next);
    if (drawn.anchor) setPinned({ x: next.anchor.x - drawn.anchor[0], y: next.anchor.y - drawn.anchor[1] });
    // Rendered at once, since a quick drag reaches the next cell before React would have.
    flushSync(() => set(drawn, gesture));
  }

  function onTouch(at: Point, { gesture, isDrag, erases }: Stroke): void {
    if (isDrag && !erases && (brush === "anchor" || brush === "keep")) return;
    if (isAfter) {
      const to = brush === "same" && same?.letter ? { letter: same.letter } : tile;
      redraw(writeCell(drawing, at, erases || brush === "erase" ? undefined : to), gesture);
    } else
      redraw(
        applyBrush(drawing, at, erases ? "erase" : tile === null ? (brush as Tool) : { tile, paintMode }),
        gesture,
      );
  }

  function cellAfterAt(at: Point): CellView {
    const entryOf = (to: Written["to"]) =>
      to === null || typeof to === "string"
        ? to
        : (drawing.cells.find(({ letter }) => letter === to.letter)?.entry ?? null);
    const own = written.find((other) => isAt(other, at));
    if (!own) return { label: "left alone", content: cellAt(at).content, marks: ["faint"] };
    const mark = readEntry(entryOf(own.to));
    return { label: own.to === null ? "emptied" : `becomes ${describeMark(mark)}`, content: <MarkPicture {...mark} /> };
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
      <div className="studio-controls">
        <Segmented
          label="Which drawing is shown"
          value={isAfter}
          options={[
            [false, "Finds"],
            [true, "Becomes"],
          ]}
          onChange={(next) => {
            setIsAfter(next);
            if (tile === null) setBrush(0);
          }}
        />
        <Check
          label="A player's move"
          checked={!!rule.manual}
          onChange={(manual) => set({ manual: manual || undefined })}
        />
      </div>
      <div className="studio-canvas">
        <CellGrid
          label={isAfter ? "What it becomes" : "Shape"}
          width={side}
          height={side}
          cellAt={isAfter ? cellAfterAt : cellAt}
          onTouch={onTouch}
        />
        <div className="stack">
          <Palette
            label="Tile to draw"
            chosen={tile === null ? [] : [tile]}
            onPick={(name) => setBrush(looks.findIndex((look) => look.name === name))}
          />
          {!isAfter && (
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
          )}
          <fieldset className="studio-tools" aria-label="Tools">
            {tools.map(([tool, name]) => (
              <Button key={tool} className="compact" aria-pressed={brush === tool} onClick={() => setBrush(tool)}>
                {name}
              </Button>
            ))}
          </fieldset>
          <p className="muted studio-hint">
            {tools.find(([tool]) => tool === brush)?.[2] ??
              (isAfter
                ? "Paint what the rule writes when it fires. Faint cells stay as they are."
                : PAINT_MODES[paintMode])}
          </p>
          {isAfter && rule.becomes && (
            <Button className="compact quiet" onClick={() => redraw({ ...drawing, written: null })}>
              Just clear the tiles
            </Button>
          )}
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
            <li key={String([turn.shape, turn.becomes])}>
              <RulePicture rule={turn} showAnchor />
              {turn.becomes && (
                <>
                  <Icon name="forward" />
                  <RulePicture rule={{ ...turn, shape: afterFiring(turn) }} />
                </>
              )}
              <span className="visually-hidden">{turn.shape.join(" / ")}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
