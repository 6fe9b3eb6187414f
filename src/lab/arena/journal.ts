import { appendFileSync, closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { createInterface } from "node:readline";
import { KnockonError } from "knockon";
import * as z from "zod";
import { fileError } from "../../node/files.ts";
import { differenceOf, type Plan } from "./plan.ts";
import type { MatchResult } from "./play.ts";

const OPENING = '{"journal":';

const count = z.int().min(0);
const header = z.object({ journal: z.number(), plan: z.looseObject({}) });
const entry = z.looseObject({
  number: count,
  outcome: z.object({ winners: z.array(count), scores: z.array(z.number()).optional() }).nullable(),
  actions: count,
  turns: count,
  course: z.string(),
  seats: z.array(
    z.looseObject({ actions: count, ms: z.number(), longestMs: z.number(), reasons: z.record(z.string(), count) }),
  ),
});

/** Does some work on a file. Its error names the file. */
export function onFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError(path, error);
  }
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

/**
 * A file of the matches played so far: a line for the plan, then a line for each match, in order. It is
 * only ever added to. A line that a crash cut short is passed over, and its match is played again.
 */
export class Journal {
  private readonly path: string;
  private readonly plan: Plan;
  private readonly file: number;

  constructor(path: string, plan: Plan) {
    this.path = path;
    this.plan = plan;
    this.file = onFile(path, () => openSync(path, "a+"));
  }

  /** The matches that are there already. Call it before `add`. */
  async *read(): AsyncIterable<readonly MatchResult[]> {
    const { size } = fstatSync(this.file);
    const opening = Buffer.alloc(Math.min(size, 64));
    readSync(this.file, opening, 0, opening.length, 0);
    if (size > 0 && !opening.toString().trimStart().startsWith(OPENING)) {
      this.refuse("it is not a journal of a run, or is no longer UTF-8. Name a new file.");
    }
    let next: number | undefined;
    const input = createReadStream(this.path);
    try {
      for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
        const value = parseLine(line);
        if (next === undefined) {
          if (this.opens(value)) next = 0;
          continue;
        }
        const result = entry.safeParse(value).data;
        if (result?.number !== next || result.seats.length !== this.plan.seats) continue;
        next++;
        yield [value as MatchResult];
      }
    } finally {
      input.destroy();
    }
    // The first line break ends a line that was cut short.
    this.write(
      (size > 0 ? "\n" : "") + (next === undefined ? `${JSON.stringify({ journal: 1, plan: this.plan })}\n` : ""),
    );
  }

  private opens(value: unknown): boolean {
    const found = header.safeParse(value).data;
    if (!found) return false;
    if (found.journal !== 1) this.refuse(`it is in format ${found.journal}, and this Knockon reads format 1.`);
    const difference = differenceOf(found.plan as unknown as Plan, this.plan);
    if (difference) this.refuse(`it holds a run with ${difference}. Repeat that command, or name a new file.`);
    return true;
  }

  private refuse(cause: string): never {
    throw new KnockonError("bad-journal", `${this.path}: ${cause}`);
  }

  add(results: readonly MatchResult[]): void {
    this.write(results.map(({ record, ...result }) => `${JSON.stringify(result)}\n`).join(""));
  }

  private write(text: string): void {
    onFile(this.path, () => appendFileSync(this.file, text));
  }

  close(): void {
    closeSync(this.file);
  }
}
