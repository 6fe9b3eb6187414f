// Every runtime has this, though the language's own types leave it out.
declare const TextDecoder: new (label: string, options?: { fatal: boolean }) => { decode(bytes: Uint8Array): string };

/** A file as people save it: UTF-8 or UTF-16, with or without a BOM, or Windows-1252. Lines end in "\n". */
export function decodeText(input: Uint8Array | string): string {
  const text = typeof input === "string" ? input : decodeBytes(input);
  return text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
}

function decodeBytes(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a BOM, UTF-16 shows by the zero half of its first character, which in our files is ASCII.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
