import type { CSSProperties, ReactNode } from "react";
import { isBranch, same } from "../../inspector/diff.ts";
import { count, humanize } from "../../words.ts";

const MOST_ITEMS = 400;

interface ValueProps {
  value: unknown;
  /** What was in its place before the step on the screen. */
  before: unknown;
  /** The object that it is a field of. */
  owner?: Readonly<Record<string, unknown>>;
}

const idOf = (value: unknown): string | undefined => (isBranch(value) && "id" in value ? String(value.id) : undefined);
const isRow = (value: unknown): value is unknown[] => Array.isArray(value) && !value.some(isBranch);

/** Any JSON, laid out by its shape: grids, rows of cells, cards and fields. What the step changed is marked. */
export function Value({ value, before, owner }: ValueProps): ReactNode {
  if (!isBranch(value)) {
    const blank = value === null || value === "";
    return (
      <span className="generic-cell" data-changed={!same(value, before)} data-blank={blank}>
        {blank ? "·" : String(value)}
      </span>
    );
  }
  if (Array.isArray(value))
    return (
      <List
        items={value}
        before={Array.isArray(before) ? before : []}
        columns={widthOf(value, owner) ?? columnsOf(value)}
      />
    );
  return (
    <dl className="generic-fields" data-piece={idOf(value)}>
      {Object.entries(value).map(([name, item]) => (
        <div key={name} data-wide={isBranch(item) && Object.keys(item).length > 0}>
          <dt>{humanize(name)}</dt>
          <dd>
            <Value value={item} before={isBranch(before) ? before[name] : undefined} owner={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A list of `width` times `height` cells, beside those two fields, is taken to run row by row. */
function widthOf(items: readonly unknown[], { width, height }: ValueProps["owner"] = {}): number | undefined {
  if (typeof width !== "number" || typeof height !== "number") return undefined;
  return Number.isInteger(width) && width > 0 && items.length === width * height && isRow(items) ? width : undefined;
}

/** How many columns to draw a list in, if it looks like a grid: rows of one length, or a square number of small cells. */
function columnsOf(items: readonly unknown[]): number | undefined {
  const [first] = items;
  if (isRow(first))
    return first.length > 1 && items.every((row) => isRow(row) && row.length === first.length)
      ? first.length
      : undefined;
  const side = Math.sqrt(items.length);
  const small = items.every((item) => item === null || (!isBranch(item) && String(item).length <= 2));
  return side >= 3 && Number.isInteger(side) && small ? side : undefined;
}

interface ListProps {
  items: readonly unknown[];
  before: readonly unknown[];
  /** Given for a grid. */
  columns: number | undefined;
}

function List({ items, before, columns }: ListProps): ReactNode {
  if (items.length === 0) return <span className="muted">none</span>;
  const [cells, earlier] = columns ? [items.flat(), before.flat()] : [items, before];
  const earlierOf = (item: unknown, place: number): unknown =>
    idOf(item) === undefined ? earlier[place] : earlier.find((other) => idOf(other) === idOf(item));
  const shown = columns ? cells : cells.slice(0, MOST_ITEMS);
  return (
    <div className={columns ? "generic-grid" : "generic-list"} style={{ "--columns": columns } as CSSProperties}>
      {[...shown.entries()].map(([place, item]) => (
        <Value key={place} value={item} before={earlierOf(item, place)} />
      ))}
      {cells.length > shown.length && (
        <span className="muted">and {count(cells.length - shown.length, "more item")}</span>
      )}
    </div>
  );
}
