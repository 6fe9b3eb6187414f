import { isIP } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyServerOptions, LogController } from "fastify";
import { collectDefaultMetrics, Registry } from "prom-client";
import { quote } from "../core/internal.ts";
import { ownPath } from "../node/own-files.ts";
import { badSetting } from "./errors.ts";
import { addAppFiles, addSafeHeaders } from "./http/app-files.ts";
import { bearerOf, sendError } from "./http/route.ts";
import type { PluginOptions } from "./options.ts";
import { knockonPlugin } from "./plugin.ts";
import { hashToken } from "./tokens.ts";

/** How long a client may take to send one request. */
const REQUEST_MS = 30_000;

export interface ServerOptions extends PluginOptions {
  /** The folder of a built app to serve, or false for none. By default Knockon's own. */
  readonly app?: string | false | undefined;
  /** Fastify's `logger` option. Nothing is logged by default. */
  readonly logger?: FastifyServerOptions["logger"];
  /** The addresses or ranges of the proxies whose X-Forwarded-For is believed. */
  readonly trustProxy?: readonly string[] | undefined;
  /** With one, `/metrics` needs it as a bearer token. */
  readonly metricsToken?: string | undefined;
}

let processRegistry: Registry | undefined;

/** How often the event loop's delay is sampled. */
const SAMPLE_MS = 10;

/** Starts collecting memory, CPU and the event loop's delay, which belong to the process however many servers it has. */
function collectProcessMetrics(): () => Promise<string> {
  const register = processRegistry ?? new Registry();
  if (!processRegistry) collectDefaultMetrics({ register, eventLoopMonitoringPrecision: SAMPLE_MS });
  processRegistry = register;
  return async () => {
    // Each scrape empties the samples, and with none the delay is "Nan". It takes two ticks to make one.
    await sleep(SAMPLE_MS + 2);
    await sleep(SAMPLE_MS + 2);
    return register.metrics();
  };
}

function checkProxy(proxy: string): string {
  const [address, bits = "1", ...rest] = proxy.split("/");
  const most = { 4: 32, 6: 128 }[isIP(address)] ?? 0;
  const isRange = rest.length === 0 && /^\d+$/.test(bits) && Number(bits) >= 1 && Number(bits) <= most;
  if (isRange || ["loopback", "linklocal", "uniquelocal"].includes(proxy)) return proxy;
  return badSetting(`A proxy is an address, a range like 10.0.0.0/8, or loopback; not ${quote(proxy)}.`);
}

/** A whole server: the API, the app and `/metrics`. It is not listening yet, so routes can be added. */
export async function createServer(options: ServerOptions = {}): Promise<FastifyInstance> {
  const { app: given = ownPath("dist/web"), metricsToken } = options;
  const folder = given === false ? null : resolve(given);
  const app = Fastify({
    logger: options.logger ?? false,
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: options.trustProxy?.map(checkProxy) ?? false,
    requestTimeout: REQUEST_MS,
    return503OnClosing: false,
    // Compiling a game of the user's own may take longer than Fastify's default allows.
    pluginTimeout: 0,
    frameworkErrors: (_, __, reply) => sendError(reply as FastifyReply, "bad-request", "That is not a valid address."),
  });
  // By the route's pattern, since a private match's address is its invitation.
  app.addHook("onResponse", (request, reply, done) => {
    const { method, routeOptions } = request;
    request.log.debug({ method, route: routeOptions.url, status: reply.statusCode, ms: reply.elapsedTime }, "request");
    done();
  });
  try {
    addSafeHeaders(app, folder);
    await app.register(knockonPlugin, options);
    await addAppFiles(app, folder);
  } catch (error) {
    await app.close().catch(() => {});
    throw error;
  }
  const processMetrics = collectProcessMetrics();
  app.get("/metrics", async (request, reply) => {
    if (metricsToken && hashToken(bearerOf(request) ?? "") !== hashToken(metricsToken)) {
      return sendError(reply, "bad-token", "The metrics need their token.");
    }
    reply.type(Registry.PROMETHEUS_CONTENT_TYPE);
    return `${await app.knockon.metrics()}\n${await processMetrics()}`;
  });
  return app;
}
