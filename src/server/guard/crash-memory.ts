// The memory that crash-watch.ts shares with its thread: two numbers, then the id of a match.

/** The place of a number that identifies the call of rules that is running. It is 0 between calls. */
export const CALL = 0;

/** The place of one of `EXIT_STATES`. */
export const EXIT = 1;

export const EXIT_STATES = { none: 0, closing: 1, exiting: 2, marked: 3 } as const;

export const ID_BYTES = 32;

export interface CrashThreadData {
  readonly memory: SharedArrayBuffer;
  /** PostgreSQL's URL. If it is null, the database is the SQLite `file`. */
  readonly url: string | null;
  readonly file: string;
  /** The time limit of a rule. */
  readonly ms: number;
}

/** A setup that runs under `id`, which is no match's. Its mark is a row of its own, with the id `standIn`. */
export interface Trial {
  readonly id: string;
  readonly standIn: string;
  readonly game: string;
  readonly version: number;
}

export const viewsOf = (memory: SharedArrayBuffer): { numbers: Int32Array; idBytes: Buffer } => ({
  numbers: new Int32Array(memory, 0, 2),
  idBytes: Buffer.from(memory, 8, ID_BYTES),
});
