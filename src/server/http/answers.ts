import * as z from "zod";
import type { Patch } from "../../protocol/messages.ts";

// The shapes of the HTTP answers, for OpenAPI. test/types/wire.ts compiles only while they match protocol/messages.ts.

const seats = z.array(z.int());
const status = z.enum(["waiting", "playing", "over"]);
const action = z.object({ type: z.string(), input: z.unknown() });
const outcome = z.object({ winners: seats, scores: z.array(z.number()).optional() }).nullable();
const more = z.literal(true).optional();
const patch = (z.unknown() as z.ZodType<Patch>).optional().describe("A patch. Absent where nothing changed");

const step = z.object({
  type: z.enum(["setup", "action", "trigger", "pattern", "halt"]),
  label: z.string(),
  depth: z.int(),
  cause: z.int().nullable(),
  events: z.array(z.looseObject({ type: z.string() })),
  seat: z.int().optional(),
  action: action.optional(),
  trigger: z.string().optional(),
  reactor: z.union([z.string(), z.number()]).optional(),
  source: z.union([z.string(), z.number()]).optional(),
  rule: z.string().optional(),
  script: z.string().optional(),
  rules: z.array(z.string()).optional(),
});

const list = z.array(z.unknown());
const texts = z.array(z.string());
const asked = z.object({ path: texts, text: z.string().optional() });
const prompt = z.discriminatedUnion("kind", [
  asked.extend({ kind: z.literal("one"), options: list, labels: texts.optional() }),
  asked.extend({
    kind: z.literal("some"),
    options: list,
    labels: texts.optional(),
    min: z.int(),
    max: z.int(),
    ordered: z.boolean(),
  }),
  asked.extend({ kind: z.literal("number"), min: z.number(), max: z.number(), step: z.number() }),
  asked.extend({ kind: z.literal("text"), minLength: z.int(), maxLength: z.int(), suggest: texts }),
]);

const flow = z.object({
  seat: z.int().nullable(),
  seats: z.int(),
  active: seats,
  outcome,
  current: z.int(),
  turn: z.int(),
  phase: z.string().nullable(),
  eliminated: seats,
  choice: z.object({ seat: z.int(), type: z.string(), about: z.unknown() }).nullable(),
  engine: z.unknown(),
});

const match = z.object({
  id: z.string(),
  game: z.string(),
  gameVersion: z.int(),
  status,
  private: z.boolean(),
  options: z.unknown(),
  clock: z
    .object({
      moveMs: z.int().optional(),
      bankMs: z.int().optional(),
      incrementMs: z.int().optional(),
      onTimeout: z.enum(["resign", "random", "game"]),
    })
    .nullable(),
  seats: z.array(
    z.object({
      seat: z.int(),
      name: z.string().nullable(),
      bot: z.object({ id: z.string(), timeMs: z.int(), minMs: z.int(), iterations: z.int().optional() }).nullable(),
      invited: z.boolean(),
    }),
  ),
  rematch: z.string().nullable(),
  departures: z.array(z.object({ seat: z.int(), name: z.string(), version: z.int() })).optional(),
  createdAt: z.int(),
  outcome: outcome.optional(),
});

const line = z.object({ id: z.int(), seat: z.int(), name: z.string(), text: z.string(), at: z.int() });

export const answers = {
  error: z.object({ error: z.object({ code: z.string(), message: z.string() }) }),
  nothing: z.undefined(),
  health: z.object({ status: z.literal("ok") }),
  games: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      version: z.int(),
      seats: z.object({ min: z.int(), max: z.int() }),
      options: z.record(z.string(), z.unknown()).nullable(),
      bots: z.array(z.string()),
      botSeats: z.record(z.string(), seats),
      maxBotMs: z.int(),
      undo: z.enum(["turn", "last"]).nullable(),
      onTimeout: z.boolean(),
      cooperative: seats.optional(),
    }),
  ),
  created: z.object({ id: z.string(), hostToken: z.string() }),
  page: z.object({ matches: z.array(match), next: z.string().nullable() }),
  seat: z.object({ seat: z.int(), token: z.string().optional() }),
  rematch: z.object({
    id: z.string(),
    seat: z.int().optional(),
    token: z.string().optional(),
    hostToken: z.string().optional(),
  }),
  state: match.extend({
    version: z.int(),
    seat: z.int().nullable(),
    active: seats,
    view: z.unknown(),
    flow: flow.nullable(),
    legalActions: z.array(action),
    legalCount: z.int(),
    outcome,
    canUndo: z.boolean(),
    timeLeft: z.array(z.number()).optional(),
    deadlines: z.array(z.object({ seat: z.int(), withinMs: z.number(), leftMs: z.number() })).optional(),
    presence: z.object({ seats, spectators: z.int() }),
  }),
  drafts: z.object({
    version: z.int(),
    drafts: z.array(
      z.object({
        type: z.string(),
        anytime: z.boolean(),
        answers: list,
        prompt: prompt.optional(),
        action: action.optional(),
      }),
    ),
  }),
  steps: z.object({
    version: z.int(),
    steps: z.array(step.extend({ stateAfter: z.unknown() })),
    omitted: z.int().optional(),
    more,
  }),
  history: z.object({
    since: z.int(),
    situation: flow.extend({ view: z.unknown() }).nullable(),
    updates: z.array(
      z.object({
        version: z.int(),
        steps: z.array(step.extend({ patch })),
        flow: patch,
        fallback: z.string().optional(),
        omitted: z.int().optional(),
      }),
    ),
    more,
  }),
  record: z.object({
    format: z.literal(1),
    game: z.string(),
    version: z.int(),
    seats: z.int(),
    seed: z.string(),
    options: z.unknown(),
    actions: z.array(action.extend({ seat: z.int(), fallback: z.string().optional() })),
    more,
  }),
  line,
  chat: z.object({ chat: z.array(line) }),
};
