import { type MatchRecord, parseRecord, type Result } from "knockon";
import { decodeText } from "../../text/decode.ts";
import { parseJson } from "../../text/json.ts";

const MAX_BYTES = 16 * 2 ** 20;

/** The record in a file, however it was saved. A refusal names the file. */
export async function readRecord(file: File): Promise<Result<MatchRecord>> {
  const refuse = (code: string, message: string): Result<never> => ({
    ok: false,
    error: { code, message: `${file.name}: ${message}` },
  });
  if (file.size > MAX_BYTES) return refuse("too-large", "it is over 16 MB, which is too large for a record.");
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  // Of a picture or an archive, the first error in its JSON would say nothing useful.
  if (!/^\s*($|\{|\/[/*])/.test(text)) return refuse("bad-record", "it is not a record, which is a JSON object.");
  const json = parseJson(text);
  const record = json.ok ? parseRecord(json.value.value) : json;
  return record.ok ? record : refuse(record.error.code, record.error.message);
}
