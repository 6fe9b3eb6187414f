// Serves the built app's files, and sets the security headers of every response.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import helmet from "helmet";
import { sendError } from "./route.ts";

/** The page's own inline scripts, such as an import map, are allowed by their hashes. */
function inlineScripts(page: string): string[] {
  if (!existsSync(page)) return [];
  const scripts = [...readFileSync(page, "utf8").matchAll(/<script\b[^>]*>([\s\S]*?)<\/script>/g)];
  return scripts.flatMap(([, code]) => (code ? `'sha256-${createHash("sha256").update(code).digest("base64")}'` : []));
}

export function addSafeHeaders(app: FastifyInstance, folder: string | null): void {
  // Fastify's plugin for helmet would work the headers out again at every request.
  const setHeaders = helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // An author's board may use WebAssembly, and sounds that were bundled into it as data URLs.
        mediaSrc: ["'self'", "data:", "blob:"],
        connectSrc: ["'self'", "data:", "blob:"],
        scriptSrc: ["'self'", "'wasm-unsafe-eval'", ...(folder ? inlineScripts(join(folder, "index.html")) : [])],
        workerSrc: ["'self'", "blob:"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", "data:", "blob:"],
        fontSrc: ["'self'", "data:"],
        objectSrc: ["'none'"],
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
      },
    },
    // Over plain http on a LAN, browsers reject these three with errors. A proxy that adds TLS can add them too.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
  app.addHook("onRequest", (request, reply, done) => setHeaders(request.raw, reply.raw, () => done()));
}

/** Serves a built app. A path that is no file is one of the app's own routes, and gets its page. */
export async function addAppFiles(app: FastifyInstance, folder: string | null): Promise<void> {
  const built = folder !== null && existsSync(join(folder, "index.html"));
  if (built) {
    await app.register(fastifyStatic, {
      root: folder,
      dotfiles: "ignore",
      cacheControl: false,
      preCompressed: true,
      // The name of a built asset changes with its content.
      setHeaders: (reply, path) =>
        reply.header(
          "cache-control",
          path.startsWith(join(folder, "assets") + sep) ? "max-age=31536000, immutable" : "no-cache",
        ),
    });
    // The files' wildcard would otherwise answer for the API's unknown routes.
    app.get("/api/*", (_, reply) => sendError(reply, "not-found", "The API has no such GET route."));
  }
  app.setNotFoundHandler((request, reply) => {
    const isFile = /\.\w+$/.test(request.url.split("?")[0]) && !request.headers.accept?.includes("text/html");
    if (built && !isFile && (request.method === "GET" || request.method === "HEAD"))
      return reply.sendFile("index.html");
    const message =
      built || folder === null ? "There is nothing here." : "The app has not been built. The API is under /api.";
    return sendError(reply, "not-found", message);
  });
}
