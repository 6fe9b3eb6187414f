// `knockon serve`: starts the server, prints its addresses, and shuts it down on a signal.
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import type { FastifyInstance } from "fastify";
import { KnockonError } from "knockon";
import { createServer, type Limits } from "knockon/server";
import { LIMITS } from "../../server/limits.ts";
import { warn } from "../output.ts";
import { type AuthorFlags, loadAuthors } from "./serve-authors.ts";

/** How long a shutdown may take. Every acknowledged action is durable already, so cutting one short loses nothing. */
const SHUTDOWN_MS = 10_000;

export interface ServeFlags extends Limits, AuthorFlags {
  readonly port: number;
  readonly host: string;
  readonly db: string;
  readonly bot?: string[];
  readonly workers?: number;
  readonly origin?: string[];
  readonly trustProxy?: string[];
  readonly keepDays?: number;
  readonly metricsToken?: string;
  readonly logLevel: string;
}

export async function serve(names: string[], flags: ServeFlags): Promise<void> {
  const { db, workers, trustProxy, keepDays, metricsToken } = flags;
  const authors = await loadAuthors(names, flags);
  const app = await createServer({
    games: names.length > 0 ? authors.games : undefined,
    onRuleError: authors.onRuleError,
    bots: flags.bot,
    origins: flags.origin,
    limits: Object.fromEntries(Object.keys(LIMITS).map((name) => [name, flags[name as keyof Limits]])),
    logger: { level: flags.logLevel, stream: process.stderr },
    db,
    workers,
    trustProxy,
    keepDays,
    metricsToken,
  });
  authors.attach(app);
  await listen(app, flags);
  closeOnSignal(app);
  const [own, ...others] = addressesOf(app.server.address() as AddressInfo);
  console.log([`Knockon is at ${own}`, ...others.map((url) => `  and at ${url}`)].join("\n"));
}

async function listen(app: FastifyInstance, { host, port }: ServeFlags): Promise<void> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    const { code = "", message } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      EADDRINUSE: "the port is in use. Choose another with --port",
      EACCES: "you may not use that port. Choose another with --port",
      EADDRNOTAVAIL: "that is not an address of this machine. Choose another with --host",
    };
    throw new KnockonError("bad-setting", `Cannot listen on ${host}:${port}: ${causes[code] ?? message}.`);
  }
}

function addressesOf({ address, port }: AddressInfo): string[] {
  const everywhere = address === "0.0.0.0" || address === "::";
  const outer = Object.values(everywhere ? networkInterfaces() : {})
    .flatMap((list) => list ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  const hosts = [everywhere ? "127.0.0.1" : address, ...outer.map((found) => found.address)];
  return hosts.map((host) => `http://${host.includes(":") ? `[${host}]` : host}:${port}`);
}

function closeOnSignal(app: FastifyInstance): void {
  let closing = false;
  // A terminal and npm each pass Ctrl-C on, so a second signal does not mean impatience.
  const close = (): void => {
    if (closing) return;
    closing = true;
    setTimeout(() => {
      warn("The shutdown took too long, and was cut short.");
      process.exit(1);
    }, SHUTDOWN_MS);
    void app.close().then(() => process.exit(0));
  };
  process.on("SIGINT", close).on("SIGTERM", close);
}
