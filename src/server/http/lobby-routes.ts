import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { isObject } from "../../core/internal.ts";
import { peersForChoice } from "../cluster/peers.ts";
import { refuse } from "../errors.ts";
import type { InputSchemas } from "../input.ts";
import { cancelMatch } from "../lobby/cancel.ts";
import { createMatch, type LobbyDeps, listMatches } from "../lobby/matches.ts";
import { rematch } from "../lobby/rematch.ts";
import { addBot, handToBot, leaveSeat, renameSeat, takeSeat } from "../lobby/seats.ts";
import { spareTime } from "../loop.ts";
import type { PluginOptions, User } from "../options.ts";
import { answers } from "./answers.ts";
import { addressOf, route } from "./route.ts";

export type LobbyRouteDeps = LobbyDeps & Pick<PluginOptions, "signIn">;

export function addLobbyRoutes(app: FastifyInstance, deps: LobbyRouteDeps, schemas: InputSchemas): void {
  const { rooms, roster, limits, signIn } = deps;
  const { matchPath, seatPath, person, bot } = schemas;
  const onMatch = { token: "needed", params: matchPath } as const;
  const onSeat = { token: "needed", params: seatPath } as const;

  async function userOf(request: FastifyRequest): Promise<User | null> {
    if (!signIn) return null;
    const user = (await signIn(request)) || refuse("signed-out", "Sign in first.");
    return { ...user, id: String(user.id) };
  }

  route(app, "GET /health", { summary: "Whether this node can serve", answer: answers.health }, async () => {
    await deps.db.read((db) => db.selectFrom("knockon_schema").select("version").execute());
    return { status: "ok" };
  });

  const games = { summary: "The games, with their seats, options and bots", answer: answers.games };
  route(app, "GET /games", games, async () => roster.describe(limits.maxBotMs, await peersForChoice(deps)));

  route(
    app,
    "GET /matches",
    { summary: "Public matches, newest first", query: schemas.list, answer: answers.page },
    ({ query }) => listMatches(deps, query),
  );

  route(
    app,
    "POST /matches",
    { summary: "Create a match", body: schemas.create, status: 201, answer: answers.created },
    async ({ body, request }) => {
      await userOf(request);
      await spareTime();
      return createMatch(deps, body, addressOf(request));
    },
  );

  route(
    app,
    "DELETE /matches/:id",
    { ...onMatch, summary: "As host, cancel a match that has not begun", status: 204, answer: answers.nothing },
    async ({ params, tokenHash }) => cancelMatch(deps, await rooms.get(params.id), tokenHash),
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
      const user = "bot" in body ? null : await userOf(request);
      await spareTime();
      const room = await rooms.get(params.id);
      return "bot" in body ? addBot(deps, room, body, tokenHash) : takeSeat(deps, room, body, tokenHash, user);
    },
  );

  route(
    app,
    "PUT /matches/:id/seats/:seat",
    { ...onSeat, summary: "Hand your seat to a bot", body: bot, answer: answers.seat },
    async ({ params, body, tokenHash }) => handToBot(deps, await rooms.get(params.id), params.seat, body, tokenHash),
  );

  route(
    app,
    "PUT /matches/:id/seats/:seat/name",
    {
      ...onSeat,
      summary: "Change your name, before play starts",
      body: person.pick({ name: true }),
      status: 204,
      answer: answers.nothing,
    },
    async ({ params, body, tokenHash }) =>
      renameSeat(deps, await rooms.get(params.id), params.seat, body.name, tokenHash),
  );

  route(
    app,
    "DELETE /matches/:id/seats/:seat",
    { ...onSeat, summary: "Leave your seat or, as host, free one", status: 204, answer: answers.nothing },
    async ({ params, tokenHash }) => leaveSeat(deps, await rooms.get(params.id), params.seat, tokenHash),
  );

  route(
    app,
    "POST /matches/:id/rematch",
    { ...onMatch, summary: "Ask for a rematch, or accept one", status: 201, answer: answers.rematch },
    async ({ params, token, request }) =>
      rematch(deps, await rooms.get(params.id), token as string, addressOf(request)),
  );
}
