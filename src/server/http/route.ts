// Declares an HTTP route once, for both validation and OpenAPI.
import { normalizeIP } from "@fastify/rate-limit";
import type { FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from "fastify";
import type * as z from "zod";
import { type Code, refuse, STATUS } from "../errors.ts";
import { checkInput } from "../input.ts";
import { hashToken } from "../tokens.ts";
import { answers } from "./answers.ts";

interface RouteSpec<Params, Query, Body> {
  readonly summary: string;
  /** Whether it reads a token. */
  readonly token?: "needed" | "optional";
  readonly params?: z.ZodType<Params>;
  readonly query?: z.ZodType<Query>;
  readonly body?: z.ZodType<Body>;
  /** For a body that is a union: the member to check against, which gives a clearer message than the whole. */
  readonly pick?: (body: unknown) => z.ZodType<Body>;
  readonly status?: 201 | 204;
  readonly answer: z.ZodType;
}

export interface ParsedRequest<Params, Query, Body> {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  readonly token: string | null;
  readonly tokenHash: string | null;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

export const sendError = (reply: FastifyReply, code: Code, message: string): FastifyReply =>
  reply.code(STATUS[code]).send({ error: { code, message } });

/** The address that limits count by. An IPv6 address counts by its /64. */
export const addressOf = (request: FastifyRequest): string => normalizeIP(request.ip ?? "");

export function bearerOf({ headers: { authorization } }: FastifyRequest): string | null {
  // Another scheme is the business of a proxy or of the host.
  if (authorization === undefined || !/^bearer\b/i.test(authorization)) return null;
  return authorization.slice("bearer".length).trim();
}

/** Adds a route whose one description both checks its requests and goes into OpenAPI. */
export function route<Params = unknown, Query = unknown, Body = unknown>(
  app: FastifyInstance,
  name: `${HTTPMethods} /${string}`,
  spec: RouteSpec<Params, Query, Body>,
  handle: (parsed: ParsedRequest<Params, Query, Body>) => Promise<unknown>,
): void {
  const [method, url] = name.split(" ");
  const { summary, params, query, body, pick, status = 200, answer } = spec;
  const security = spec.token && [{ token: [] }, ...(spec.token === "optional" ? [{}] : [])];
  const parts = Object.entries({ summary, security, params, querystring: query, body }).filter(([, part]) => part);
  app.route({
    method,
    url,
    schema: { ...Object.fromEntries(parts), response: { [status]: answer, default: answers.error } },
    validatorCompiler: () => () => true,
    serializerCompiler: () => (data) => JSON.stringify(data),
    async handler(request, reply) {
      const token = spec.token ? bearerOf(request) : null;
      if (token === null && spec.token === "needed")
        refuse("no-token", "This needs a token, as Authorization: Bearer.");
      const result = await handle({
        params: (params && checkInput(params, request.params, "path")) as Params,
        query: (query && checkInput(query, request.query, "query")) as Query,
        body: (body && checkInput(pick?.(request.body) ?? body, request.body, "body")) as Body,
        token,
        tokenHash: token === null ? null : hashToken(token),
        request,
        reply,
      });
      // An answer that is text or bytes is JSON already.
      if (typeof result === "string" || Buffer.isBuffer(result)) reply.type("application/json; charset=utf-8");
      return reply.code(status).send(result);
    },
  });
}
