import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const PUZZLE_FILE = fileURLToPath(new URL("fixtures/puzzles.jsonl", import.meta.url));
export const LINES = readFileSync(PUZZLE_FILE, "utf8").trim().split("\n");
export const PUZZLES = LINES.map((line) => JSON.parse(line));

/** No tile ever opens towards the pawn's corner, whose own ways lead off the board. */
export const WALLED_IN = { rows: ["┘──", "───", "───"], spare: "─", player: [0, 0], objective: [2, 2] };
