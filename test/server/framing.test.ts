import { expect, test } from "vitest";
import { Sender } from "ws";
import { textFrame } from "../../src/server/live/framing.ts";

// The header changes its form at 126 bytes and at 65,536.
const SIZES = [0, 1, 31, 32, 63, 125, 126, 300, 65_535, 65_536, 70_000];

test.each(["a", "é", "😀", "\ud800"])("a frame of %j is byte for byte what ws would send", (character) => {
  for (const size of SIZES) {
    const text = character.repeat(size);
    const expected = Buffer.concat(Sender.frame(Buffer.from(text), { fin: true, opcode: 1 }));
    expect(Buffer.from(textFrame(text), "latin1").equals(expected), `${size} characters`).toBe(true);
  }
});
