/** The first byte of a WebSocket frame that holds a whole text message (RFC 6455, section 5.2). */
const TEXT = 0x81;

/** In place of a length, these say that it follows in two bytes, or in eight. */
const TWO_BYTES = 126;
const EIGHT_BYTES = 127;

/**
 * A text as a server's WebSocket frame, with one character for each byte, to be written as latin1. `ws` would write a
 * header and a text apart, and a socket takes one string for far less than it takes several pieces.
 */
export function textFrame(text: string): string {
  const size = Buffer.byteLength(text);
  return headerFor(size) + (size === text.length ? text : Buffer.from(text).toString("latin1"));
}

function headerFor(size: number): string {
  if (size < TWO_BYTES) return String.fromCharCode(TEXT, size);
  const [low, next] = [size & 0xff, (size >>> 8) & 0xff];
  if (size <= 0xffff) return String.fromCharCode(TEXT, TWO_BYTES, next, low);
  // No string has 2³² bytes.
  return String.fromCharCode(TEXT, EIGHT_BYTES, 0, 0, 0, 0, size >>> 24, (size >>> 16) & 0xff, next, low);
}
