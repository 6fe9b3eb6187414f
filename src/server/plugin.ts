import websocket from "@fastify/websocket";
import type { FastifyInstance, FastifyPluginAsync } from "fastify";
import fastifyPlugin from "fastify-plugin";
import { addApi, checkOrigins } from "./http/api.ts";
import { reloadGame } from "./match/reload.ts";
import type { PluginOptions } from "./options.ts";
import { Services } from "./services.ts";

async function plugin(app: FastifyInstance, options: PluginOptions & { prefix?: string }): Promise<void> {
  const origins = checkOrigins(options.origins);
  const services = await Services.open(options, app.log);
  app.addHook("onReady", () => services.start());
  app.addHook("preClose", () => services.drain());
  app.addHook("onClose", () => services.close());
  app.decorate("knockon", {
    metrics: () => services.metrics.registry.metrics(),
    reloadGame: (game) => reloadGame(services, game),
  });
  if (!app.hasPlugin("@fastify/websocket")) {
    await app.register(websocket, {
      options: { maxPayload: services.limits.maxFrameBytes },
      // These are a client's faults, such as a frame that is too large, and ws is closing the socket with the reason.
      errorHandler: (err, _, request) => request.log.debug({ err }, "a socket failed"),
    });
  }
  await app.register((api) => addApi(api, services, origins), { prefix: `${options.prefix ?? ""}/api` });
}

/** The API and its sockets, under `/api`, for a Fastify app of your own. It adds `app.knockon`. */
export const knockonPlugin: FastifyPluginAsync<PluginOptions> = fastifyPlugin(plugin, {
  name: "knockon",
  fastify: "5.x",
});
