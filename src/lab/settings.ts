import { KnockonError } from "knockon";
import { quote } from "../core/internal.ts";

/** Matches that go on for longer are stopped. */
export const MAX_ACTIONS = 5000;

export const SEED = "knockon";

export function badSetting(message: string): never {
  throw new KnockonError("bad-setting", message);
}

/** Checks a whole number that a caller has given. */
export function whole(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return badSetting(`${name} must be a whole number from ${least} to ${most}, not ${quote(value)}.`);
}
