// Fast 32-bit hashes (FNV-1a for text), for search statistics. They are not for anything that must be unique or secret.

import type { Action } from "knockon";

export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashText(hash: number, text: string): number {
  let sum = hash;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return mix(sum, text.length);
}

/** With a small salt, null, true and false would each have the hash of some small number. */
const NOT_A_NUMBER = 0x3c6ef372;

export function hashJson(hash: number, value: unknown): number {
  if (typeof value === "number") return mix(hash + 1, (value | 0) === value ? value : value * 65_521);
  if (typeof value === "string") return hashText(hash, value);
  if (typeof value !== "object" || value === null) return mix(hash + NOT_A_NUMBER, value === null ? 2 : value ? 1 : 0);
  let sum = hash + 3;
  if (Array.isArray(value)) for (let i = 0; i < value.length; i++) sum = hashJson(sum, value[i]);
  else for (const key in value) sum = hashJson(sum ^ key.charCodeAt(0), (value as Record<string, unknown>)[key]);
  return sum;
}

/** A list of actions has long runs of one type, whose text is then hashed once. */
const recent = { type: "", hash: hashText(0, "") >> 2 };

/** A small integer by which statistics know an action again. Two that collide only share statistics. */
export function hashAction({ type, input }: Action, seat: number): number {
  if (type !== recent.type) {
    recent.type = type;
    recent.hash = hashText(0, type) >> 2;
  }
  return hashJson(mix(recent.hash, seat), input) >> 2;
}
