// What `knockon train` prints: its progress, and at the end the curve of strength.

import type { TrainProgress, TrainResult } from "knockon/lab";
import { plural } from "../../text/plural.ts";
import { printable } from "../../text/printable.ts";
import { showProgress } from "../output.ts";

type Curve = TrainProgress["curve"];

const MEASURES: Record<TrainProgress["measure"], string> = {
  rating: "Elo above random play",
  score: "mean score",
  reward: "mean reward",
};
const BLOCKS = "▁▂▃▄▅▆▇█";
const SPARK_POINTS = 24;
const CHART = { rows: 12, width: 40 };
/** The share of unfinished games that is worth a warning. */
const MANY_UNFINISHED = 0.1;

const figure = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 2 });
const clock = (seconds: number): string =>
  `${Math.floor(Math.round(seconds) / 60)}:${String(Math.round(seconds) % 60).padStart(2, "0")}`;

/** At most `most` points, evenly spread, with the last among them. */
function thinned(curve: Curve, most: number): Curve {
  const count = Math.min(most, curve.length);
  return Array.from({ length: count }, (_, place) => curve[Math.ceil(((place + 1) * curve.length) / count) - 1]);
}

/** Each point's strength, from 0 to 1. */
function heights(curve: Curve): number[] {
  const strengths = curve.map(({ strength }) => strength);
  const [low, high] = [Math.min(0, ...strengths), Math.max(...strengths)];
  return strengths.map((strength) => (strength - low) / (high - low || 1));
}

/** On a terminal it redraws one line, with the curve in small. Elsewhere it prints a line for each checkpoint. */
export function progressPrinter(): (progress: TrainProgress) => void {
  let printed: Curve[number] | undefined;
  return ({ done, games, seconds, measure, curve }) => {
    const point = curve.at(-1);
    const strength = point ? `, ${MEASURES[measure]} ${figure(point.strength)}` : "";
    const line = `${Math.round(100 * done)}% ${clock(seconds)}, ${plural(games, "game")}${strength}`;
    const spark = heights(thinned(curve, SPARK_POINTS)).map((height) => BLOCKS[Math.round(height * 7)]);
    if (process.stderr.isTTY) showProgress(`${line} ${spark.join("")}`);
    else if (point !== printed) console.error(line);
    printed = point;
  };
}

export function warningsOf({ games, unfinished }: TrainResult): string[] {
  if (unfinished <= MANY_UNFINISHED * games) return [];
  return [
    `${figure(unfinished)} of ${plural(games, "game")} were unfinished: they were cut off before they ended, and teach less. An evaluate function that rewards progress, or a limit on turns in the rules, helps.`,
  ];
}

function chart({ curve, measure }: TrainResult): string[] {
  if (curve.length === 0) return [];
  const points = thinned(curve, CHART.rows);
  const column = (title: string, values: number[]): string[] => {
    const texts = [title, ...values.map(figure)];
    return texts.map((text) => text.padStart(Math.max(...texts.map(({ length }) => length))));
  };
  const games = column(
    "Games",
    points.map((point) => point.games),
  );
  const strengths = column(
    "Strength",
    points.map((point) => point.strength),
  );
  const bars = [
    `(${MEASURES[measure]})`,
    ...heights(points).map((height) => "█".repeat(Math.round(height * CHART.width))),
  ];
  return ["", ...bars.map((bar, row) => `  ${games[row]}  ${strengths[row]}  ${bar}`.trimEnd()), ""];
}

function describeFile({ out, saved }: TrainResult, isBesideGame: boolean): string {
  if (!saved) return "Nothing was saved.";
  const use = isBesideGame ? `, and the bot "hard" now plays with it` : "";
  if (saved.latest) return `The model is in ${out}${use}. Repeat the command, without --fresh, to train it further.`;
  return `${out} keeps the model of ${plural(saved.games, "game")}, since the later ones played worse.`;
}

export function describeResult(result: TrainResult, isBesideGame = false): string {
  const { game, games, seconds, seats, resumed, stopped } = result;
  const table = seats.length === 1 ? plural(seats[0], "seat") : `${seats.join(", ")} seats`;
  const played = `${plural(games, resumed ? "more game" : "game")} in ${clock(seconds)}`;
  const lines = [
    `${stopped ? "Stopped training" : "Trained"} ${game} for ${table}: ${played}.`,
    ...chart(result),
    describeFile(result, isBesideGame),
  ];
  return lines.map((line) => `${printable(line)}\n`).join("");
}
