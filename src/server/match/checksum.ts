// A 32-bit checksum of a match, which is stored with each action so that a replay under changed rules is noticed.
// It is a stored format: never change what it gives. It covers what JSON keeps, and ignores the order of an object's
// keys, which a match that was restored from a snapshot need not share with one that was played through.

import type { Match } from "knockon";

/** One round of MurmurHash's mixing. */
function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x5bd1e995);
  return mixed ^ (mixed >>> 15);
}

function ofText(text: string, seed: number): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return mix(hash, text.length);
}

function ofValue(value: unknown): number {
  if (typeof value === "number" && Number.isFinite(value))
    return value === (value | 0) ? mix(0x1b873593, value) : ofText(String(value), 1);
  if (typeof value === "string") return ofText(value, 2);
  if (typeof value === "boolean") return value ? 3 : 4;
  if (typeof value !== "object" || value === null) return 5;
  let hash = 6;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) hash = mix(hash + 1, ofValue(value[i]));
    return mix(hash, value.length);
  }
  for (const key in value) {
    const field = (value as Record<string, unknown>)[key];
    if (field !== undefined) hash = (hash + ofText(key, ofValue(field))) | 0;
  }
  return mix(hash, 7);
}

/** It leaves out `engine`, whose shape may change between releases of Knockon. */
export function checksumOf({ state, active, outcome, current, turn, phase, eliminated, choice }: Match): number {
  return ofValue([state, active, outcome, current, turn, phase, eliminated, choice && [choice.seat, choice.type]]);
}
