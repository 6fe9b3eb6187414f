import type { FastifyInstance } from "fastify";
import { stepsFor } from "knockon";
import { presenceOf } from "../cluster/presence.ts";
import type { InputSchemas } from "../input.ts";
import { say } from "../lobby/chat.ts";
import { glimpse, historySince, recordOf, stateFor, stepsSince } from "../match/reading.ts";
import { needMatch } from "../match/rooms.ts";
import { submit } from "../match/submit.ts";
import type { Services } from "../services.ts";
import { readChat } from "../store/queries.ts";
import { answers } from "./answers.ts";
import { route } from "./route.ts";

export function addMatchRoutes(app: FastifyInstance, services: Services, schemas: InputSchemas): void {
  const { rooms, presence } = services;
  const reads = { token: "optional", params: schemas.matchPath } as const;
  const writes = { token: "needed", params: schemas.matchPath } as const;

  const viewer = (id: string, tokenHash: string | null) =>
    rooms.read(id, (room) => [glimpse(room), room.seatOf(tokenHash)] as const);

  route(
    app,
    "GET /matches/:id",
    { ...reads, summary: "A match as you see it now", answer: answers.state },
    async ({ params, tokenHash }) => {
      const { seen, seat, present } = await rooms.read(params.id, async (room) => ({
        seen: glimpse(room),
        seat: room.seatOf(tokenHash),
        present: presenceOf(room, await presence.elsewhere([room])),
      }));
      return { ...(await stateFor(services, seen, seat)), presence: present };
    },
  );

  route(
    app,
    "POST /matches/:id/actions",
    { ...writes, summary: "Take an action", body: schemas.submit, answer: answers.steps },
    async ({ params, body, tokenHash }) => {
      const room = await rooms.get(params.id);
      const { seat, version, steps } = await submit(services, room, { by: "person", tokenHash }, body);
      if (steps) return { version, steps: stepsFor(room.game, steps, seat) };
      return stepsSince(services, room, seat, version - 1, version);
    },
  );

  route(
    app,
    "GET /matches/:id/steps",
    {
      ...reads,
      summary: "The steps that you would have seen since a version",
      query: schemas.since,
      answer: answers.steps,
    },
    async ({ params, query, tokenHash }) =>
      stepsSince(services, ...(await viewer(params.id, tokenHash)), query.since ?? -1),
  );

  route(
    app,
    "GET /matches/:id/history",
    { ...reads, summary: "The same as patches", query: schemas.since, answer: answers.history },
    async ({ params, query, tokenHash }) =>
      historySince(services, ...(await viewer(params.id, tokenHash)), query.since ?? -1),
  );

  route(
    app,
    "GET /matches/:id/record",
    { summary: "The record of a finished match", params: schemas.matchPath, answer: answers.record },
    async ({ params, reply }) => {
      const record = await recordOf(services, await needMatch(services, params.id));
      reply.header("content-disposition", `attachment; filename="${params.id}.json"`);
      return record;
    },
  );

  route(
    app,
    "GET /matches/:id/chat",
    { summary: "The latest lines of chat", params: schemas.matchPath, answer: answers.chat },
    async ({ params }) => {
      const { id } = await needMatch(services, params.id);
      return { chat: await services.db.read((db) => readChat(db, id)) };
    },
  );

  route(
    app,
    "POST /matches/:id/chat",
    { ...writes, summary: "Say something", body: schemas.chat, status: 201, answer: answers.line },
    async ({ params, body, tokenHash }) => say(services, await rooms.get(params.id), body.text, tokenHash),
  );
}
