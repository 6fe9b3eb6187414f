// Parses and validates all that a client sends, over HTTP or a socket.
import * as z from "zod";
import { isObject } from "../core/internal.ts";
import type { ClientMessage } from "../protocol/messages.ts";
import { refuse } from "./errors.ts";
import { type Limits, MAX_INT32 } from "./limits.ts";

export function parseInput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return refuse("bad-request", "That is not valid JSON.");
  }
}

/** Makes sure that a client's JSON is shallow enough for the engine, and survives being stored as JSON. */
export function checkPlain<T>(value: T, maxNesting: number, depth = 1): T {
  if (typeof value === "number" && !Number.isFinite(value)) refuse("bad-request", "A number is too large.");
  if (!isObject(value)) return value;
  if (depth > maxNesting) refuse("bad-request", `JSON may nest ${maxNesting} levels deep.`);
  if (Object.hasOwn(value, "__proto__")) refuse("bad-request", 'No key may be "__proto__".');
  for (const inner of Array.isArray(value) ? value : Object.values(value)) checkPlain(inner, maxNesting, depth + 1);
  return value;
}

/** The value, or a refusal that names the first thing wrong with it. */
export function checkInput<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  return refuse("bad-request", `${[name, ...path].join(".")}: ${message}`.slice(0, 300));
}

// Control characters, unpaired surrogates, and characters that reverse the text around them.
const PLAIN = /^[^\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]*$/u;

const line = (most: number) =>
  z
    .string()
    .trim()
    .min(1, "it may not be empty")
    .refine((text) => [...text].length <= most, `it may have ${most} characters`)
    .refine((text) => PLAIN.test(text), "it must be one line, without control characters")
    .meta({ maxLength: most });

const count = (least: number, most: number = MAX_INT32) => z.int().min(least).max(most);

/** Thirty days. */
const LONGEST_MS = 2_592_000_000;

const clock = z
  .strictObject({
    moveMs: count(100, LONGEST_MS).optional(),
    bankMs: count(100, LONGEST_MS).optional(),
    incrementMs: count(0, LONGEST_MS).optional(),
    onTimeout: z.enum(["resign", "random", "game"]).optional(),
  })
  .refine((rule) => (rule.moveMs === undefined) !== (rule.bankMs === undefined), "give either moveMs or bankMs")
  .refine((rule) => rule.incrementMs === undefined || rule.bankMs !== undefined, "incrementMs needs bankMs");

const version = count(-1);
const inQuery = (schema: z.ZodNumber) =>
  z
    .string()
    .regex(/^-?\d+$/, "it must be a whole number")
    .transform(Number)
    .pipe(schema);

/** The shape of everything that a client may send. */
export function inputSchemas(limits: Limits) {
  const submit = z.object({
    version: count(0),
    action: z.object({ type: z.string(), input: z.unknown().optional() }),
    key: z
      .string()
      .min(1)
      .max(64)
      .refine((key) => PLAIN.test(key), "it may not have control characters")
      .optional(),
  });
  const walk = z.object({ type: z.string().optional(), answers: z.array(z.unknown()).optional() });
  const chat = z.object({ text: line(limits.maxChatLength) });
  const message: z.ZodType<ClientMessage> = z.discriminatedUnion("type", [
    z.object({ type: z.literal("hello"), token: z.string().optional(), since: version.optional() }),
    submit.extend({ type: z.literal("act") }),
    chat.extend({ type: z.literal("chat") }),
    z.object({ type: z.literal("legal") }),
    z.object({ type: z.literal("walk"), walk: walk.optional(), key: submit.shape.key }),
    z.object({ type: z.literal("ping") }),
  ]);
  return {
    submit,
    walk,
    chat,
    // Compiled, because every action sent over a socket is checked against it.
    message: z.compile(message),
    // Strict, so that a misspelt "private" or "clock" is not passed over in silence.
    create: z.strictObject({
      game: z.string(),
      seats: z.int().optional(),
      options: z.unknown().optional(),
      private: z.boolean().optional(),
      clock: clock.optional(),
    }),
    person: z.object({ name: line(limits.maxNameLength), seat: count(0).optional() }),
    bot: z.object({
      bot: z.string(),
      timeMs: count(1, limits.maxBotMs).optional(),
      minMs: count(0, limits.maxBotMs).optional(),
      iterations: count(1).optional(),
      seat: count(0).optional(),
    }),
    list: z.object({
      status: z.enum(["waiting", "playing", "over"]).optional(),
      game: z.string().optional(),
      limit: inQuery(count(1, 100)).optional(),
      after: z
        .string()
        .regex(/^\d{1,15}-[0-9a-f]{32}$/, "it must be the next of an earlier page")
        .optional(),
    }),
    state: z.object({ legal: z.enum(["true", "false"]).optional() }),
    since: z.object({ since: inQuery(version).optional() }),
    matchPath: z.object({ id: z.string() }),
    seatPath: z.object({ id: z.string(), seat: inQuery(count(0)) }),
  };
}

export type InputSchemas = ReturnType<typeof inputSchemas>;
