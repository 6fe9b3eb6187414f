import { createInterface, type Interface } from "node:readline";
import { printable } from "../../text/printable.ts";

/** What `read` gives when its deadline passes. */
export const LATE = Symbol("late");

/** Lines from a person, or from a file of their answers, and lines for them. */
export class Terminal {
  private readonly input: Interface = createInterface({ input: process.stdin, crlfDelay: Infinity });
  private readonly lines: AsyncIterator<string> = this.input[Symbol.asyncIterator]();
  /** A read that a deadline has cut short still takes the next line. */
  private pending: Promise<IteratorResult<string>> | undefined;
  private readonly print: (text: string) => void;

  constructor(print: (text: string) => void) {
    this.print = print;
  }

  /** Each line may hold a game's or a player's text, which is kept from controlling the terminal. */
  say(...lines: string[]): void {
    this.print(lines.map(printable).join("\n"));
  }

  /** The next line, or null at the end of the input. `deadline` is a time of `performance.now()`. */
  async read(prompt: string, deadline: number | undefined): Promise<string | null | typeof LATE> {
    if (process.stdin.isTTY) process.stderr.write(prompt);
    this.pending ??= this.lines.next();
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<typeof LATE>((resolve) => {
      if (deadline !== undefined) timer = setTimeout(resolve, Math.max(1, deadline - performance.now()), LATE);
    });
    const line = await Promise.race([this.pending, late]).finally(() => clearTimeout(timer));
    if (line === LATE) return line;
    this.pending = undefined;
    return line.done ? null : line.value.trim();
  }

  close(): void {
    this.input.close();
  }
}
