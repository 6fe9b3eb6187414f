import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { isObject } from "../../core/internal.ts";
import { refuse } from "../errors.ts";
import type { InputSchemas } from "../input.ts";
import { createMatch, listMatches } from "../lobby/matches.ts";
import { rematch } from "../lobby/rematch.ts";
import { addBot, handToBot, leaveSeat, takeSeat } from "../lobby/seats.ts";
import type { User } from "../options.ts";
import type { Services } from "../services.ts";
import { answers } from "./answers.ts";
import { route } from "./route.ts";

export function addLobbyRoutes(app: FastifyInstance, services: Services, schemas: InputSchemas): void {
  const { rooms, roster, limits, options } = services;
  const { matchPath, seatPath, person, bot } = schemas;

  async function userOf(request: FastifyRequest): Promise<User | null> {
    if (!options.signIn) return null;
    const user = (await options.signIn(request)) || refuse("signed-out", "Sign in first.");
    return { ...user, id: String(user.id) };
  }

  route(app, "GET /health", { summary: "Whether this node can serve", answer: answers.health }, async () => {
    await services.db.read((db) => db.selectFrom("knockon_schema").select("version").execute());
    return { status: "ok" };
  });

  route(
    app,
    "GET /games",
    { summary: "The games, with their seats, options and bots", answer: answers.games },
    async () => roster.describe(limits.maxBotMs),
  );

  route(
    app,
    "GET /matches",
    { summary: "Public matches, newest first", query: schemas.list, answer: answers.page },
    ({ query }) => listMatches(services, query),
  );

  route(
    app,
    "POST /matches",
    { summary: "Create a match", body: schemas.create, status: 201, answer: answers.created },
    async ({ body, request }) => {
      await userOf(request);
      return createMatch(services, body);
    },
  );

  const either = z.union([person, bot]);
  route(
    app,
    "POST /matches/:id/seats",
    {
      summary: "Take a seat or, as host, seat a bot",
      token: "optional",
      params: matchPath,
      body: either,
      pick: (body): z.ZodType<z.output<typeof either>> => (isObject(body) && "bot" in body ? bot : person),
      status: 201,
      answer: answers.seat,
    },
    async ({ params, body, tokenHash, request }) => {
      if ("bot" in body) return addBot(services, await rooms.get(params.id), body, tokenHash);
      const user = await userOf(request);
      return takeSeat(services, await rooms.get(params.id), body, tokenHash, user);
    },
  );

  route(
    app,
    "PUT /matches/:id/seats/:seat",
    { summary: "Hand your seat to a bot", token: "needed", params: seatPath, body: bot, answer: answers.seat },
    async ({ params, body, tokenHash }) =>
      handToBot(services, await rooms.get(params.id), params.seat, body, tokenHash),
  );

  route(
    app,
    "DELETE /matches/:id/seats/:seat",
    {
      summary: "Leave your seat or, as host, free one",
      token: "needed",
      params: seatPath,
      status: 204,
      answer: answers.nothing,
    },
    async ({ params, tokenHash }) => leaveSeat(services, await rooms.get(params.id), params.seat, tokenHash),
  );

  route(
    app,
    "POST /matches/:id/rematch",
    {
      summary: "Ask for a rematch, or accept one",
      token: "needed",
      params: matchPath,
      status: 201,
      answer: answers.rematch,
    },
    async ({ params, token }) => rematch(services, await rooms.get(params.id), token as string),
  );
}
