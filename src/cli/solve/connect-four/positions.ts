import { act, KnockonError, type Match, type Result, start, unwrap } from "knockon";
import { solve } from "knockon/bots";
import { type ConnectFourState, connectFour } from "knockon/games";
import { fail, quote } from "../../../core/internal.ts";
import { readText } from "../../../node/files.ts";
import { plural } from "../../../text/plural.ts";
import { printJson, showProgress, warn } from "../../output.ts";

interface Position {
  readonly position: string;
  readonly match: Match<ConnectFourState>;
}

/** The columns played, from 1. A score may follow, as in published test sets, and is not read. */
function parsePosition(line: string): Result<Position> {
  const [position, ...rest] = line.trim().split(/[\s,;]+/, 4);
  if (!/^([-+]?\d+)?$/.test(rest.join(" ").trim())) {
    return fail("bad-position", "a line is the columns played, with no gaps between them, and at most a score after.");
  }
  let { match } = unwrap(start(connectFour, { seed: "" }));
  for (const [place, digit] of [...position.slice(0, 43)].entries()) {
    const refuse = (cause: string): Result<never> => fail("bad-position", `move ${place + 1} ${cause}.`);
    if (!/[1-7]/.test(digit)) return refuse(`is ${quote(digit)}, but columns go from 1 to 7`);
    if (match.outcome) return refuse("comes after the end of the game");
    const played = act(connectFour, match, match.active[0], { type: "drop", input: Number(digit) - 1 });
    if (!played.ok) return refuse(`is in column ${digit}, which is full`);
    match = played.value.match;
  }
  if (position === "") return fail("bad-position", "the line must begin with the columns played.");
  if (match.outcome?.winners.length) {
    return fail("bad-position", `the game is over: move ${position.length} makes four in a row.`);
  }
  return match.outcome
    ? fail("bad-position", "the game is over: the board is full.")
    : { ok: true, value: { position, match } };
}

/** Solves every line that it can, and gives the exit code. */
export async function solveConnectFour(file: string, timeMs: number, json: boolean): Promise<number> {
  const name = file === "-" ? "standard input" : file;
  const lines = (await readText(file)).split("\n").map((line) => line.replace(/#.*/, "").trim());
  if (lines.every((line) => line === "")) {
    throw new KnockonError("bad-file", `${name}: it has no positions. Write one a line, such as 4455.`);
  }
  let code = 0;
  for (const [place, line] of lines.entries()) {
    if (line === "") continue;
    showProgress(`line ${place + 1} of ${lines.length}`);
    const solved = solveLine(line, timeMs, json);
    if (solved.ok) continue;
    showProgress("");
    const unsolved = solved.error.code === "unsolved";
    warn(`${name}:${place + 1}: ${solved.error.message}${unsolved ? " A higher --time may solve it." : ""}`);
    code = Math.max(code, unsolved ? 1 : 2);
  }
  return code;
}

function solveLine(line: string, timeMs: number, json: boolean): Result<unknown> {
  const parsed = parsePosition(line);
  if (!parsed.ok) return parsed;
  const { position, match } = parsed.value;
  const end = performance.now() + timeMs;
  const solved = solve(connectFour, match, { timeLeft: () => end - performance.now() });
  if (!solved.ok) return solved;
  const { result, plies, action } = solved.value;
  const column = action.input + 1;
  showProgress("");
  if (json) printJson({ position, result, plies, column });
  else console.log(`${position}  ${result} in ${plural(plies, "ply", "plies")}, by column ${column}`);
  return solved;
}
