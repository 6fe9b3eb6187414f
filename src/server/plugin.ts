import websocket from "@fastify/websocket";
import type { FastifyInstance, FastifyPluginAsync } from "fastify";
import fastifyPlugin from "fastify-plugin";
import { addApi, checkOrigins } from "./http/api.ts";
import { ignoreH2cOffers } from "./http/h2c.ts";
import { openNode } from "./node.ts";
import type { PluginOptions } from "./options.ts";

async function plugin(app: FastifyInstance, options: PluginOptions & { prefix?: string }): Promise<void> {
  const origins = checkOrigins(options.origins);
  const node = await openNode(options, app.log);
  app.addHook("onReady", node.start).addHook("preClose", node.drain).addHook("onClose", node.close);
  app.decorate("knockon", node.controls);
  if (!app.hasPlugin("@fastify/websocket")) {
    await app.register(websocket, {
      options: { maxPayload: node.api.limits.maxFrameBytes },
      // These are a client's faults, such as a frame that is too large, and ws is closing the socket with the reason.
      errorHandler: (err, _, request) => request.log.debug({ err }, "a socket failed"),
    });
  }
  ignoreH2cOffers(app.server);
  await app.register((api) => addApi(api, node.api, origins), { prefix: `${options.prefix ?? ""}/api` });
}

/** The API and its sockets, under `/api`, for a Fastify app of your own. It adds `app.knockon`. */
export const knockonPlugin: FastifyPluginAsync<PluginOptions> = fastifyPlugin(plugin, {
  name: "knockon",
  fastify: "5.x",
});
