// Editors for the rules that are given by a number: run, group and near.
import {
  type Direction,
  type GroupRule,
  isNear,
  type NearRule,
  PATTERN_LIMITS,
  type RunRule,
  type Tiles,
} from "knockon/patterns";
import { type CSSProperties, type ReactNode, useContext } from "react";
import { type Mark, markOfOneTile } from "../boards/blocks/sketch.ts";
import { Segmented } from "../ui/index.ts";
import { humanize } from "../words.ts";
import { AlikeEditor } from "./alike-editor.tsx";
import { pointAt } from "./draft.ts";
import { Captioned, Check, NumberField, Palette, toggled } from "./fields.tsx";
import { Looks, MarkPicture } from "./pictures.tsx";
import { toList, toTiles } from "./shape-edits.ts";

interface Props<Kind> {
  rule: Kind;
  set(fields: Partial<Kind>): void;
}

const markOf = (tiles: Tiles): Mark => ({ kind: "tile", tiles: toList(tiles) });

interface FigureProps {
  label: string;
  reach: number;
  /** By offset from the middle. "zone" is a cell that counts, but holds nothing in the picture. */
  at(dx: number, dy: number): Mark | "zone" | null;
}

function Figure({ label, reach, at }: FigureProps): ReactNode {
  const side = 2 * reach + 1;
  const points = Array.from({ length: side * side }, (_, cell) => pointAt(cell, side));
  return (
    <div
      className="studio-grid"
      role="img"
      aria-label={label}
      style={{ "--columns": side, "--rows": side } as CSSProperties}
    >
      {points.map(({ x, y }) => {
        const mark = at(x - reach, y - reach);
        return (
          <span key={`${x} ${y}`} data-marks={mark === null ? undefined : "zone"}>
            {mark && mark !== "zone" && <MarkPicture {...mark} />}
          </span>
        );
      })}
    </div>
  );
}

function TileChoice({
  label,
  tiles,
  onChange,
}: {
  label: string;
  tiles?: Tiles;
  onChange(tiles?: Tiles): void;
}): ReactNode {
  const looks = useContext(Looks);
  const chosen = toList(tiles);
  function pick(name: string): void {
    // A tile that has been removed goes with the next choice.
    const next = toggled(chosen, name).filter((other) => looks.some((look) => look.name === other));
    onChange(next.length > 0 ? toTiles(next) : undefined);
  }
  return (
    <Captioned caption={`${label}: ${toList(tiles).join(" or ") || "any one tile"}`}>
      <Palette label={label} chosen={chosen} onPick={pick} showsRemoved />
    </Captioned>
  );
}

const DIRECTIONS: readonly Direction[] = ["horizontal", "vertical", "diagonal"];

export function RunEditor({ rule, set }: Props<RunRule>): ReactNode {
  const directions = rule.directions ?? DIRECTIONS.slice(0, 2);
  const first = -((rule.run - 1) >> 1);
  function at(dx: number, dy: number): Mark | "zone" | null {
    const ways = [dy === 0, dx === 0, Math.abs(dx) === Math.abs(dy)];
    if (!DIRECTIONS.some((direction, i) => ways[i] && directions.includes(direction))) return null;
    const along = dx || dy;
    const isDrawn = ways[DIRECTIONS.findIndex((direction) => directions.includes(direction))] && dx * dy >= 0;
    return isDrawn && along >= first && along < first + rule.run ? markOfOneTile(rule) : "zone";
  }
  return (
    <>
      <div className="studio-canvas">
        <Figure
          label={`A line of ${rule.run}, and the directions in which it may lie`}
          reach={Math.min(7, Math.max(3, rule.run >> 1))}
          at={at}
        />
        <div className="stack">
          <NumberField
            label="Least length"
            min={2}
            max={PATTERN_LIMITS.count}
            value={rule.run}
            onChange={(run) => set({ run })}
          />
          <TileChoice label="Of" tiles={rule.of} onChange={(of) => set({ of })} />
          <div>
            {DIRECTIONS.map((direction) => (
              <Check
                key={direction}
                label={humanize(direction)}
                checked={directions.includes(direction)}
                onChange={() =>
                  toggled(directions, direction).length > 0 && set({ directions: toggled(directions, direction) })
                }
              />
            ))}
            <Check label="Keep the tiles" checked={!!rule.keep} onChange={(keep) => set({ keep: keep || undefined })} />
          </div>
        </div>
      </div>
      <div className="row">
        <Check
          label="Crossing runs all fire"
          checked={!!rule.crossing}
          onChange={(crossing) => set({ crossing: crossing || undefined })}
        />
        {rule.crossing && (
          <Check
            label="Cross other rules too"
            checked={rule.crossing === "any"}
            onChange={(any) => set({ crossing: any ? "any" : true })}
          />
        )}
      </div>
      <AlikeEditor alike={rule.alike} onChange={(alike) => set({ alike })} />
    </>
  );
}

export function GroupEditor({ rule, set }: Props<GroupRule>): ReactNode {
  const reach = Math.max(3, Math.ceil(Math.sqrt(rule.group)));
  const side = 2 * reach + 1;
  // The cells nearest to the middle; for a group that may touch at corners, those of a chequer board.
  const cells = Array.from({ length: side * side }, (_, cell) => pointAt(cell, side))
    .map(({ x, y }) => [x - reach, y - reach])
    .filter(([dx, dy]) => !rule.diagonal || (dx + dy) % 2 === 0)
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .slice(0, rule.group);
  const at = (dx: number, dy: number): Mark | null =>
    cells.some(([x, y]) => x === dx && y === dy) ? markOfOneTile(rule) : null;
  return (
    <>
      <div className="studio-canvas">
        <Figure label={`One of the ways for ${rule.group} tiles to touch`} reach={reach} at={at} />
        <div className="stack">
          <NumberField
            label="Least size"
            min={1}
            max={PATTERN_LIMITS.count}
            value={rule.group}
            onChange={(group) => set({ group })}
          />
          <TileChoice label="Of" tiles={rule.of} onChange={(of) => set({ of })} />
          <div>
            <Check
              label="Corners connect"
              checked={!!rule.diagonal}
              onChange={(diagonal) => set({ diagonal: diagonal || undefined })}
            />
            <Check label="Keep the tiles" checked={!!rule.keep} onChange={(keep) => set({ keep: keep || undefined })} />
          </div>
          <p className="muted studio-hint">Any shape will do, as long as its tiles touch.</p>
        </div>
      </div>
      <AlikeEditor alike={rule.alike} onChange={(alike) => set({ alike })} />
    </>
  );
}

export function NearEditor({ rule, set }: Props<NearRule>): ReactNode {
  const { keep = [] } = rule;
  const reach = Math.max(3, Math.floor(rule.radius));
  const side = 2 * reach + 1;
  const zone = Array.from({ length: side * side }, (_, cell) => pointAt(cell, side))
    .map(({ x, y }) => [x - reach, y - reach])
    .filter(([dx, dy]) => (dx !== 0 || dy !== 0) && isNear(rule, dx, dy));
  function at(dx: number, dy: number): Mark | "zone" | null {
    if (dx === 0 && dy === 0) return markOf(rule.around);
    const place = zone.findIndex(([x, y]) => x === dx && y === dy);
    // Spreads the tiles evenly over the zone.
    return place < 0 ? null : (place * rule.near) % zone.length < rule.near ? markOf(rule.of) : "zone";
  }
  return (
    <>
      <div className="studio-canvas">
        <Figure label={`The ${zone.length} cells within the radius`} reach={reach} at={at} />
        <div className="stack">
          <TileChoice label="Around" tiles={rule.around} onChange={(around) => around && set({ around })} />
          <TileChoice label="Of" tiles={rule.of} onChange={(of) => of && set({ of })} />
          <div>
            <Check
              label="Keep the middle tile"
              checked={keep.includes("around")}
              onChange={() => set({ keep: toggled(keep, "around") })}
            />
            <Check
              label="Keep the near tiles"
              checked={keep.includes("of")}
              onChange={() => set({ keep: toggled(keep, "of") })}
            />
          </div>
        </div>
      </div>
      <div className="studio-fields">
        <NumberField
          label="Least number"
          min={1}
          max={PATTERN_LIMITS.count}
          value={rule.near}
          onChange={(near) => set({ near })}
        />
        <NumberField
          label="Radius"
          min={1}
          max={PATTERN_LIMITS.radius}
          step="any"
          value={rule.radius}
          onChange={(radius) => set({ radius })}
        />
      </div>
      <Captioned caption="Distance">
        <Segmented
          label="Distance"
          value={rule.metric ?? "euclidean"}
          options={[
            ["euclidean", "Circle"],
            ["manhattan", "Diamond"],
            ["chebyshev", "Square"],
          ]}
          onChange={(metric) => set({ metric })}
        />
      </Captioned>
    </>
  );
}
