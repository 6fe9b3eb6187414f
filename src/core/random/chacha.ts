/**
 * One block of the ChaCha8 stream cipher (D. J. Bernstein, 2008), with a 64-bit counter and a
 * zero nonce. Unrolled over locals because random playouts spend their time here.
 */
export function chacha8(key: readonly number[], counter: number, out: Int32Array): void {
  out[0] = 0x61707865;
  out[1] = 0x3320646e;
  out[2] = 0x79622d32;
  out[3] = 0x6b206574;
  for (let i = 0; i < 8; i++) out[4 + i] = key[i];
  out[12] = counter;
  out[13] = counter / 2 ** 32;
  out[14] = out[15] = 0;

  // A row of the 4 x 4 block is a0..a3, b0..b3, c0..c3 or d0..d3.
  // biome-ignore format: the rows line up
  let a0 = out[0], a1 = out[1], a2 = out[2], a3 = out[3],
      b0 = out[4], b1 = out[5], b2 = out[6], b3 = out[7],
      c0 = out[8], c1 = out[9], c2 = out[10], c3 = out[11],
      d0 = out[12], d1 = out[13], d2 = 0, d3 = 0, t = 0;

  // biome-ignore format: a line is half of a quarter round
  for (let round = 0; round < 8; round++) {
    a0 = (a0 + b0) | 0; d0 = roll(d0 ^ a0, 16); c0 = (c0 + d0) | 0; b0 = roll(b0 ^ c0, 12);
    a0 = (a0 + b0) | 0; d0 = roll(d0 ^ a0, 8);  c0 = (c0 + d0) | 0; b0 = roll(b0 ^ c0, 7);
    a1 = (a1 + b1) | 0; d1 = roll(d1 ^ a1, 16); c1 = (c1 + d1) | 0; b1 = roll(b1 ^ c1, 12);
    a1 = (a1 + b1) | 0; d1 = roll(d1 ^ a1, 8);  c1 = (c1 + d1) | 0; b1 = roll(b1 ^ c1, 7);
    a2 = (a2 + b2) | 0; d2 = roll(d2 ^ a2, 16); c2 = (c2 + d2) | 0; b2 = roll(b2 ^ c2, 12);
    a2 = (a2 + b2) | 0; d2 = roll(d2 ^ a2, 8);  c2 = (c2 + d2) | 0; b2 = roll(b2 ^ c2, 7);
    a3 = (a3 + b3) | 0; d3 = roll(d3 ^ a3, 16); c3 = (c3 + d3) | 0; b3 = roll(b3 ^ c3, 12);
    a3 = (a3 + b3) | 0; d3 = roll(d3 ^ a3, 8);  c3 = (c3 + d3) | 0; b3 = roll(b3 ^ c3, 7);

    // Rounds alternate between columns and diagonals: slide the rows there, then back.
    t = c0; c0 = c2; c2 = t; t = c1; c1 = c3; c3 = t;
    if (round & 1) {
      t = b3; b3 = b2; b2 = b1; b1 = b0; b0 = t;
      t = d0; d0 = d1; d1 = d2; d2 = d3; d3 = t;
    } else {
      t = b0; b0 = b1; b1 = b2; b2 = b3; b3 = t;
      t = d3; d3 = d2; d2 = d1; d1 = d0; d0 = t;
    }
  }

  // biome-ignore format: the rows line up
  // biome-ignore lint/complexity/noUselessLoneBlockStatements: the block holds the formatter off
  {
    out[0] += a0; out[1] += a1; out[2] += a2; out[3] += a3;
    out[4] += b0; out[5] += b1; out[6] += b2; out[7] += b3;
    out[8] += c0; out[9] += c1; out[10] += c2; out[11] += c3;
    out[12] += d0; out[13] += d1; out[14] += d2; out[15] += d3;
  }
}

const roll = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
