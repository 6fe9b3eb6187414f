import { createCipheriv } from "node:crypto";
import fc from "fast-check";
import { createRandom } from "knockon";
import { expect, test } from "vitest";
import { chacha8 } from "../../src/core/random/chacha.ts";

/** The cipher as its paper gives it, for any number of rounds. */
function plainChacha(key: number[], counter: number, rounds: number) {
  const input = Int32Array.from([
    0x61707865,
    0x3320646e,
    0x79622d32,
    0x6b206574,
    ...key,
    counter,
    counter / 2 ** 32,
    0,
    0,
  ]);
  const x = input.slice();
  const mix = (a, b, d, by) => {
    x[a] += x[b];
    x[d] ^= x[a];
    x[d] = (x[d] << by) | (x[d] >>> (32 - by));
  };
  for (let round = 0; round < rounds; round++) {
    for (let a = 0; a < 4; a++) {
      const [b, c, d] = [1, 2, 3].map((row) => row * 4 + ((a + row * (round % 2)) % 4));
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return x.map((word, i) => word + input[i]);
}

const keys = fc.array(fc.integer(), { minLength: 8, maxLength: 8 });

test("the plain twin, at twenty rounds, is OpenSSL's ChaCha20", () => {
  const key = [1, -2, 3, -4, 5, -6, 7, -8];
  const stream = createCipheriv(
    "chacha20",
    new Uint8Array(Int32Array.from(key).buffer),
    new Uint8Array(Int32Array.of(9, 0, 0, 0).buffer),
  );
  expect(Buffer.from(plainChacha(key, 9, 20).buffer)).toEqual(stream.update(Buffer.alloc(64)));
});

test("the tuned cipher is the plain twin at eight rounds", () => {
  fc.assert(
    fc.property(keys, fc.maxSafeNat(), (key, counter) => {
      const block = new Int32Array(16);
      chacha8(key, counter, block);
      expect(block).toEqual(plainChacha(key, counter, 8));
    }),
    { seed: 3 },
  );
});

// Stored records depend on these values. They may never change.
test("test vectors", () => {
  const draw = (seed) => {
    const random = createRandom(seed);
    return [
      random.next(),
      random.int(1000),
      random.pick([..."abcdef"]),
      random.shuffle([..."abcdefghijklmnopqrst"]).join(""),
      random.int(2 ** 32),
    ].join(" ");
  };
  expect(["", "knockon", "a seed of more than eight units: é😀"].map(draw)).toMatchInlineSnapshot(`
    [
      "0.9845210460480303 559 d gpefkcshnmraijqdblot 3193193375",
      "0.19642064510844648 93 f ticpsohrkbnmaelqdgfj 2922815280",
      "0.7699996312148869 657 b dgoibakmsetrcfjlpnqh 2417859660",
    ]
  `);
});

test("seeds that differ only at the end, or by a zero, differ", () => {
  const seeds = ["", "\0", "\0\0", "12345678", "12345678\0", "123456789", "x".repeat(999), `${"x".repeat(998)}y`];
  expect(new Set(seeds.map((seed) => createRandom(seed).next())).size).toBe(seeds.length);
});

test("int is even-handed where a plain remainder is not", () => {
  const random = createRandom("even");
  const low = Array.from({ length: 6000 }, () => random.int(3 * 2 ** 30)).filter((value) => value < 2 ** 30);
  expect(low.length).toBeGreaterThan(1850);
  expect(low.length).toBeLessThan(2150);
});
