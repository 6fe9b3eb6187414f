// Sets up /api: its error format, body parser, CORS, rate limit, OpenAPI, routes and WebSocket endpoint.
import cors from "@fastify/cors";
import rateLimit from "@fastify/rate-limit";
import swagger from "@fastify/swagger";
import type { FastifyError, FastifyInstance, FastifyRequest } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { quote } from "../../core/internal.ts";
import type { NodeContext } from "../context.ts";
import { badSetting, failureOf, Refusal, refuse, STATUS } from "../errors.ts";
import { checkPlain, inputSchemas, parseInput } from "../input.ts";
import { Connection } from "../live/connection.ts";
import { Session, type SessionDeps } from "../live/session.ts";
import type { Sockets } from "../live/sockets.ts";
import { addLobbyRoutes, type LobbyRouteDeps } from "./lobby-routes.ts";
import { addMatchRoutes } from "./match-routes.ts";
import { addressOf } from "./route.ts";

export type ApiDeps = SessionDeps & LobbyRouteDeps & Pick<NodeContext, "closing"> & { sockets: Sockets };

/** Origins as a browser spells them. */
export function checkOrigins(origins: readonly string[] = []): string[] {
  return origins.map((origin) => {
    if (origin === "*") return origin;
    if (/^https?:\/\//i.test(origin) && URL.canParse(origin)) return new URL(origin).origin;
    return badSetting(`An origin is like https://example.com, or * for any; not ${quote(origin)}.`);
  });
}

/** Fastify's own errors about a request, and a host's, in the server's form. */
function asRefusal(error: FastifyError, { limits }: ApiDeps): unknown {
  const { statusCode = 500, message } = error;
  if (statusCode === 413) return new Refusal("too-large", `A body may have ${limits.maxBodyBytes} bytes.`);
  if (statusCode === 415) return new Refusal("not-json", "Send JSON, with Content-Type: application/json.");
  const code = ({ 401: "signed-out", 403: "forbidden", 429: "rate-limited" } as const)[statusCode] ?? "bad-request";
  return statusCode < 500 ? new Refusal(code, message) : error;
}

/** All that is under /api. It is a context of its own, so its parser and hooks do not touch a host's routes. */
export async function addApi(app: FastifyInstance, deps: ApiDeps, origins: readonly string[]): Promise<void> {
  const { limits } = deps;
  const schemas = inputSchemas(limits);
  const anyOrigin = origins.includes("*");

  app.setErrorHandler<FastifyError>((thrown, request, reply) => {
    const error = failureOf(asRefusal(thrown, deps), request.log);
    deps.metrics.refusals.inc({ code: error.code });
    const status = STATUS[error.code];
    if (status === 401) reply.header("www-authenticate", "Bearer");
    if (status === 503) reply.header("retry-after", 1);
    return reply.code(status).send({ error });
  });
  app.setNotFoundHandler(({ method }) => refuse("not-found", `The API has no such ${method} route.`));

  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    "application/json",
    { parseAs: "string", bodyLimit: limits.maxBodyBytes },
    async (_: FastifyRequest, text: string) =>
      text === "" ? undefined : checkPlain(parseInput(text.replace(/^\uFEFF/, "")), limits.maxNesting),
  );

  if (origins.length > 0 && !app.hasPlugin("@fastify/cors")) {
    const methods = ["GET", "POST", "PUT", "DELETE"];
    await app.register(cors, { origin: anyOrigin ? "*" : [...origins], methods, maxAge: 3600, strictPreflight: false });
  }
  if (limits.rateLimit > 0) await app.register(rateLimit, { max: limits.rateLimit, timeWindow: 60_000, cache: 50_000 });
  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: "3.1.0",
      info: { title: "Knockon", version: "1" },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    },
  });

  app.addHook("onRequest", (_, reply, done) => {
    // An answer depends on its token, and no cache on the way may hand it to another.
    reply.header("cache-control", "no-store");
    done(deps.closing.aborted ? new Refusal("unavailable", "The server is shutting down. Try again.") : undefined);
  });

  addLobbyRoutes(app, deps, schemas);
  addMatchRoutes(app, deps, schemas);
  app.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());

  app.route<{ Params: { id: string } }>({
    method: "GET",
    url: "/matches/:id/live",
    schema: { hide: true },
    // Browsers apply no origin rule to sockets, so the server does.
    async preHandler(request) {
      const { origin } = request.headers;
      const allowed =
        origin === undefined || anyOrigin || origins.includes(origin) || origin.split("://")[1] === request.host;
      if (!allowed) refuse("bad-origin", `The operator has not allowed the origin ${quote(origin)}.`);
      deps.sockets.checkCapacity(addressOf(request));
    },
    handler: () => refuse("bad-request", "This route takes a WebSocket."),
    wsHandler(socket, request) {
      // At a shutdown, a host's own WebSocket plugin would close every socket that it lists before this node has drained.
      app.websocketServer.clients?.delete(socket);
      const connection = new Connection(deps, socket, request.raw.socket);
      deps.sockets.add(connection, addressOf(request));
      new Session(deps, schemas, connection, request.params.id);
    },
  });
}
