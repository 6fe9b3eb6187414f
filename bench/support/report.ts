import type { Spread } from "./race.ts";

export interface Target {
  readonly unit?: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

const show = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** Prints one figure. A missed target makes the run exit with 1. */
export function report(name: string, figure: number | Spread, { unit = "×", atLeast, atMost }: Target = {}): void {
  const value = typeof figure === "number" ? figure : figure.median;
  const range = typeof figure === "number" ? "" : ` (${show(figure.least)}–${show(figure.most)})`;
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target =
    atLeast !== undefined ? `at least ${show(atLeast)}` : atMost !== undefined && `at most ${show(atMost)}`;
  const verdict = target ? `${met ? "met" : "MISSED"}: ${target}` : "";
  console.log(`  ${name.padEnd(62)} ${`${show(value)}${unit}${range}`.padEnd(40)} ${verdict}`.trimEnd());
  if (!met) process.exitCode = 1;
}
