// The plots of the HTML report: histograms as SVG, and bars and intervals as positioned elements.
import type { Counts } from "../stats/histogram.ts";
import { type Cell, type Column, showNumber } from "./report.ts";

const WIDTH = 320;
const HEIGHT = 130;
const MAX_BARS = 32;

const round = (value: number): number => Math.round(value * 10) / 10;

/** The least of 1, 2, 5, 10, 20 and so on that is at least `least`. */
function niceStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

export function histogram(counts: Counts): string {
  if (counts.length === 0) return "";
  const [[least], [most]] = [counts[0], counts[counts.length - 1]];
  const size = niceStep(Math.max(1, (most - least + 1) / MAX_BARS));
  const first = Math.floor(least / size) * size;
  const total = counts.reduce((sum, [, times]) => sum + times, 0);
  const bins = Array.from({ length: Math.max(6, Math.floor((most - first) / size) + 1) }, () => 0);
  for (const [value, times] of counts) bins[Math.floor((value - first) / size)] += times / total;

  const [left, top, bottom] = [34, 8, HEIGHT - 20];
  const rise = niceStep((100 * Math.max(...bins)) / 4) / 100;
  const lines = Math.ceil(Math.max(...bins) / rise - 1e-9);
  const y = (part: number): number => round(bottom - ((bottom - top) * part) / (lines * rise));
  const pitch = (WIDTH - left - 8) / bins.length;
  const labelled = size * niceStep(Math.max(1, bins.length / 7));

  const grid = Array.from({ length: lines + 1 }, (_, line) => {
    const at = y(line * rise);
    return `<path class="grid" d="M${left} ${at}H${WIDTH}"/><text x="${left - 5}" y="${at + 3}" text-anchor="end">${round(100 * line * rise)}%</text>`;
  });
  const bars = bins.map((part, bin) => {
    const from = first + bin * size;
    const x = left + bin * pitch;
    const range = size === 1 ? `${from}` : `${from} to ${from + size - 1}`;
    const height = round(Math.max(1, bottom - y(part)));
    const bar = `<rect x="${round(x + 0.75)}" y="${round(bottom - height)}" width="${round(pitch - 1.5)}" height="${height}" rx="1"><title>${range}: ${showNumber(part, "percent")}</title></rect>`;
    const label = `<text x="${round(size === 1 ? x + pitch / 2 : x)}" y="${bottom + 14}" text-anchor="middle">${showNumber(from)}</text>`;
    return (part > 0 ? bar : "") + (from % labelled === 0 ? label : "");
  });
  const about = `Histogram from ${showNumber(least)} to ${showNumber(most)}`;
  return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${about}">${grid.join("")}${bars.join("")}</svg>`;
}

/** Draws a column's cells on one scale, a strip for each row, and labels the scale's ends. */
export function strips(cells: readonly Cell[], { mark, format }: Column): { scale: string; rows: string[] } {
  const ends = cells.flatMap((cell) =>
    typeof cell === "number" ? [cell] : isEstimate(cell) ? [cell.low, cell.high] : [],
  );
  const whole = format === "percent" && cells.some(isEstimate);
  const reach = [Math.min(0, mark ?? 0, ...ends), Math.max(mark ?? 0, ...ends)];
  const step = niceStep((reach[1] - reach[0]) / 5 || 1);
  const [from, to] = whole ? [0, 1] : [Math.floor(reach[0] / step) * step, Math.ceil(reach[1] / step) * step || step];
  const at = (value: number): string => `${round((100 * (value - from)) / (to - from))}%`;
  const span = (kind: string, low: number, high: number): string =>
    `<i class="${kind}" style="left:${at(low)};width:${at(from + high - low)}"></i>`;
  const line = mark === undefined ? "" : `<i class="mark" style="left:${at(mark)}"></i>`;
  const draw = (cell: Cell): string => {
    if (typeof cell === "number") return span("bar", Math.min(0, cell), Math.max(0, cell));
    if (!isEstimate(cell)) return "";
    const side = mark === undefined || cell.low > mark ? "above" : cell.high < mark ? "below" : "level";
    return `${span(`range ${side}`, cell.low, cell.high)}<i class="dot ${side}" style="left:${at(cell.value)}"></i>`;
  };
  const end = (value: number): string => `<span>${showNumber(value, format).replace(".0%", "%")}</span>`;
  return {
    scale: `<div class="scale">${end(from)}${end(to)}</div>`,
    rows: cells.map((cell) => `<div class="strip">${line}${draw(cell)}</div>`),
  };
}

function isEstimate(cell: Cell | undefined): cell is Exclude<Cell, string | number | null> {
  return typeof cell === "object" && cell !== null;
}
