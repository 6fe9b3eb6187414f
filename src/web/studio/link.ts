// A link carries a rule file after its "#", which browsers send to no server: gzipped, whose checksum shows any damage,
// and then as base64url.
import { PATTERN_LIMITS, type RuleSet } from "knockon/patterns";
import { fileOf, type ReadFile, readFile } from "./rule-file.ts";

const PREFIX = "#rules=";
const MAX_LENGTH = 30_000;

const tooLong = (length: number): string =>
  `too long: it has ${length.toLocaleString("en")} characters, and the limit is ${MAX_LENGTH.toLocaleString("en")}. Send the exported file instead.`;

export async function makeLink(ruleSet: RuleSet): Promise<{ link: string } | { error: string }> {
  const zipped = new Blob([JSON.stringify(JSON.parse(fileOf(ruleSet)))])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length > MAX_LENGTH) return { error: `The link would be ${tooLong(data.length)}` };
  return { link: `${location.origin}${location.pathname}${PREFIX}${data}` };
}

/** Stops just past the size of the largest rule file, since a short link may unpack to far more. */
async function unzip(data: string): Promise<Uint8Array> {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= PATTERN_LIMITS.fileBytes; ) {
    const { value } = await reader.read();
    if (value === undefined) break;
    chunks.push(value);
    size += value.length;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Null if the address carries no rules. */
export async function readLink(hash: string): Promise<ReadFile | null> {
  if (!hash.startsWith(PREFIX)) return null;
  // A link in a sentence often takes the punctuation after it along.
  const data = hash.slice(PREFIX.length).replace(/[.,;:!?)]{1,3}$/, "");
  if (data.length > MAX_LENGTH) return { ruleSet: null, error: `The link is ${tooLong(data.length)}` };
  const bytes = await unzip(data).catch(() => null);
  if (!bytes?.length)
    return {
      ruleSet: null,
      error: "The link is damaged: a part of it is missing or has been changed. Ask for it again.",
    };
  const { ruleSet, error } = readFile(bytes);
  return { ruleSet, error: error && `The rule file in the link cannot be read: ${error}` };
}
