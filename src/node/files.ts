import { accessSync, constants, createReadStream, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { KnockonError, type MatchRecord, parseRecord, type Result } from "knockon";
import { decodeText } from "../text/decode.ts";
import { parseJson } from "../text/json.ts";

const MAX_BYTES = 32 * 2 ** 20;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder, not a file",
  EACCES: "you may not open it",
};

/** Why the system refused a path, as a `KnockonError` that names it. */
export function fileError(path: string, error: unknown): KnockonError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new KnockonError("bad-file", `${path}: ${CAUSES[code] ?? message}.`);
}

/** Throws if a file could not be written, so that a command can refuse it before its work and not after. */
export function checkWritable(path: string): void {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory()) throw { code: "EISDIR" };
    if (!found && !statSync(dirname(resolve(path)), { throwIfNoEntry: false }))
      throw new Error("its folder does not exist");
    accessSync(found ? path : dirname(resolve(path)), constants.W_OK);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** A user's text file, however it was saved. "-" is standard input. */
export async function readText(path: string, maxBytes: number = MAX_BYTES): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / 2 ** 20} MB`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(path, error);
  }
  return decodeText(Buffer.concat(chunks));
}

/** `unwrap`, with a message that begins with the file at fault. */
export function unwrapFrom<T>(path: string, result: Result<T>): T {
  if (result.ok) return result.value;
  throw new KnockonError(result.error.code, `${path}: ${result.error.message}`);
}

export async function readRecord(path: string): Promise<MatchRecord> {
  const { value } = unwrapFrom(path, parseJson(await readText(path)));
  return unwrapFrom(path, parseRecord(value));
}
