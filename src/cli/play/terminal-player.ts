// Asks a person for an action: prints a menu, and parses the line that is typed.

import { createInterface, type Interface } from "node:readline";
import { type Action, RESIGN } from "knockon";
import { equal } from "../../core/internal.ts";
import { parseJson } from "../../text/json.ts";
import { printable } from "../../text/printable.ts";

const MAX_LISTED = 40;

const describe = ({ type, input }: Action): string =>
  printable(input === null ? type : `${type} ${JSON.stringify(input)}`);

/** If all inputs are numbers of one type of action, a typed number is the input itself, and the menu is not numbered. */
const byInput = (legal: readonly Action[]): boolean =>
  legal.every(({ type, input }) => type === legal[0].type && typeof input === "number");

function menu(legal: readonly Action[], most: number): string {
  if (byInput(legal)) return printable(`${legal[0].type}: ${legal.map(({ input }) => input).join(" ")}`);
  const lines = legal.slice(0, most).map((action, index) => `${String(index + 1).padStart(4)}  ${describe(action)}`);
  if (legal.length > most)
    lines.push(`…and ${legal.length - most} more. Type an action as above, or "list" to see all.`);
  return lines.join("\n");
}

/** The action that a typed line means: its number in the menu, or its type and its input. */
function parseAction(line: string, legal: readonly Action[]): Action | undefined {
  if (/^\d+$/.test(line))
    return byInput(legal) ? legal.find(({ input }) => input === Number(line)) : legal[Number(line) - 1];
  const [, word = "", rest = ""] = line.match(/^(\S+)\s*(.*)$/) ?? [];
  const parsed = parseJson(rest || "null");
  const input = parsed.ok ? parsed.value.value : rest;
  const found = legal.find((action) => action.type.toLowerCase() === word.toLowerCase() && equal(action.input, input));
  return found ?? (line.toLowerCase() === "resign" ? RESIGN : undefined);
}

/** A person at the terminal, or a file of their answers. */
export class TerminalPlayer {
  private readonly terminal: Interface = createInterface({ input: process.stdin, crlfDelay: Infinity });
  private readonly lines: AsyncIterator<string> = this.terminal[Symbol.asyncIterator]();

  /** Null when the person quits, or the input ends. */
  async choose(seat: number, legal: readonly Action[], say: (text: string) => void): Promise<Action | null> {
    say(menu(legal, MAX_LISTED));
    for (;;) {
      if (process.stdin.isTTY) process.stderr.write(`seat ${seat}> `);
      const { done, value } = await this.lines.next();
      const line: string = done ? "quit" : value.trim();
      const action = parseAction(line, legal);
      if (action) return action;
      if (line.toLowerCase() === "quit") return null;
      if (line.toLowerCase() === "list") say(menu(legal, Infinity));
      else if (line)
        say(`${printable(JSON.stringify(line))} is not one of these actions. You may also type list, resign or quit.`);
    }
  }

  close(): void {
    this.terminal.close();
  }
}
