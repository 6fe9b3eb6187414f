import type { FastifyInstance } from "fastify";
import { stepsFor } from "knockon";
import { presenceOf } from "../cluster/presence.ts";
import type { InputSchemas } from "../input.ts";
import type { SessionDeps } from "../live/session.ts";
import { postChat } from "../lobby/chat.ts";
import { arrivalTime } from "../loop.ts";
import { archivedState } from "../match/archived.ts";
import { historyAnswer, versionAnswer } from "../match/past.ts";
import { stateFor } from "../match/reading.ts";
import { recordStream } from "../match/record.ts";
import { needMatch } from "../match/rooms.ts";
import { submit } from "../match/submit.ts";
import { readChat } from "../store/queries.ts";
import { answers } from "./answers.ts";
import { route } from "./route.ts";

export function addMatchRoutes(app: FastifyInstance, deps: SessionDeps, schemas: InputSchemas): void {
  const { rooms, presence } = deps;
  const reads = { token: "optional", params: schemas.matchPath } as const;
  const past = { ...reads, query: schemas.since };
  const writes = { token: "needed", params: schemas.matchPath } as const;

  const viewer = (id: string, tokenHash: string | null) =>
    rooms.read(id, (room) => [room.snapshot(), room.seatOf(tokenHash)] as const);

  route(
    app,
    "GET /matches/:id",
    { ...reads, summary: "A match as you see it now", query: schemas.state, answer: answers.state },
    async ({ params, query, tokenHash }) => {
      try {
        await rooms.get(params.id);
      } catch (error) {
        return archivedState(deps, params.id, tokenHash, error);
      }
      const { seen, seat, present } = await rooms.read(params.id, async (room) => ({
        seen: room.snapshot(),
        seat: room.seatOf(tokenHash),
        present: presenceOf(room, await presence.elsewhere([room])),
      }));
      return { ...(await stateFor(deps, seen, seat, query.legal !== "false")), presence: present };
    },
  );

  route(
    app,
    "POST /matches/:id/actions",
    { ...writes, summary: "Take an action", body: schemas.submit, answer: answers.steps },
    async ({ params, body, tokenHash }) => {
      const arrivedAt = arrivalTime();
      const room = await rooms.get(params.id);
      const { seat, version, steps } = await submit(deps, room, { by: "person", tokenHash }, body, arrivedAt);
      if (!steps) return deps.past.steps(room.snapshot(), seat, version - 1, true);
      return deps.rules.runSoon(room.id, () =>
        versionAnswer(version, stepsFor(room.game, steps, seat), deps.limits.maxAnswerBytes),
      );
    },
  );

  route(
    app,
    "POST /matches/:id/drafts",
    { ...writes, summary: "The next decision of an action", body: schemas.walk, answer: answers.drafts },
    async ({ params, body, tokenHash }) => {
      const [seen, seat] = await rooms.read(params.id, (room) => [room.snapshot(), room.needSeat(tokenHash)] as const);
      return deps.listings.walk(seen, seat, body);
    },
  );

  route(
    app,
    "GET /matches/:id/steps",
    { ...past, summary: "The steps that you would have seen since a version", answer: answers.steps },
    async ({ params, query, tokenHash }) => deps.past.steps(...(await viewer(params.id, tokenHash)), query.since ?? -1),
  );

  route(
    app,
    "GET /matches/:id/history",
    { ...past, summary: "The same as patches", answer: answers.history },
    async ({ params, query, tokenHash }) =>
      historyAnswer(await deps.past.history(...(await viewer(params.id, tokenHash)), query.since ?? -1)),
  );

  route(
    app,
    "GET /matches/:id/record",
    {
      summary: "The record of a finished match",
      params: schemas.matchPath,
      query: schemas.since,
      answer: answers.record,
    },
    async ({ params, query, reply }) => {
      const record = await recordStream(deps, await needMatch(deps, params.id), query.since);
      reply.type("application/json; charset=utf-8");
      reply.header("content-disposition", `attachment; filename="${params.id}.json"`);
      return record;
    },
  );

  route(
    app,
    "GET /matches/:id/chat",
    { summary: "The latest lines of chat", params: schemas.matchPath, answer: answers.chat },
    async ({ params }) => {
      const { id } = await needMatch(deps, params.id);
      return { chat: await deps.db.read((db) => readChat(db, id)) };
    },
  );

  route(
    app,
    "POST /matches/:id/chat",
    { ...writes, summary: "Say something", body: schemas.chat, status: 201, answer: answers.line },
    async ({ params, body, tokenHash }) => postChat(deps, await rooms.get(params.id), body.text, tokenHash),
  );
}
