import { quote } from "../core/internal.ts";
import { RULE_MS } from "../node/time-limit.ts";
import { badSetting } from "./errors.ts";

/** Each limit's default, its least value, and what it bounds. `knockon serve` makes a flag of each. */
export const LIMITS = {
  rateLimit: [1200, 0, "requests a minute from one address, and messages a minute on one socket; 0 for no limit"],
  maxBodyBytes: [65_536, 256, "the size of a request's body"],
  maxFrameBytes: [65_536, 256, "the size of a message from a socket"],
  maxNesting: [32, 4, "how deeply a body or a message may nest"],
  maxNameLength: [40, 1, "the characters in a name"],
  maxChatLength: [500, 1, "the characters in a line of chat"],
  maxChatLines: [2000, 0, "the lines of chat in one match; 0 for no chat"],
  maxSockets: [20_000, 1, "open sockets on this node"],
  maxSocketsPerAddress: [500, 1, "open sockets from one address, unless the rate limit is 0"],
  maxMatches: [20_000, 1, "unfinished matches in which something has happened in the past day"],
  maxMatchesPerAddress: [
    2000,
    1,
    "those that one address has made, and at most half of all; off if the rate limit is 0",
  ],
  maxBotMs: [10_000, 1, "a bot's thinking time, and its least time"],
  maxRuleMs: [RULE_MS, 0, "the time after which a rule that is still running is stopped; 0 for no limit"],
  maxBufferBytes: [4_194_304, 1024, "what may wait for a slow reader before its socket is dropped"],
  maxHistory: [1000, 1, "the versions in one answer about the past"],
  maxAnswerBytes: [8_388_608, 1024, "the size of one answer about the past, or of one list of actions"],
  maxLegalActions: [20_000, 1, "the legal actions in one answer"],
  helloMs: [10_000, 10, "the time that a new socket has to say hello"],
  pingMs: [30_000, 10, "the time between pings; a socket that misses one is dropped"],
} as const;

/** A program may spell out a whole `Limits`, so those that were added after release 1.0 are optional. */
type Added = "maxMatchesPerAddress" | "maxRuleMs" | "maxAnswerBytes";

export type Limits = { readonly [Name in Exclude<keyof typeof LIMITS, Added>]: number } & {
  readonly [Name in Added]?: number;
};

/** Also the longest delay that a timer accepts. */
export const MAX_INT32 = 2 ** 31 - 1;

export function fillLimits(given: Partial<Limits> = {}): Required<Limits> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(LIMITS, name));
  if (unknown) badSetting(`There is no limit ${quote(unknown)}.`);
  const entries = Object.entries(LIMITS).map(([name, [usual, least]]) => {
    const value = given[name as keyof Limits] ?? usual;
    if (Number.isInteger(value) && value >= least && value <= MAX_INT32) return [name, value];
    return badSetting(`${name} must be a whole number from ${least} to ${MAX_INT32}, not ${quote(value)}.`);
  });
  return Object.fromEntries(entries);
}
