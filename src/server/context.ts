import type { FastifyBaseLogger } from "fastify";
import type { Limits } from "./limits.ts";
import type { Metrics } from "./metrics.ts";
import type { Database } from "./store/database.ts";

/** The settings and resources of one node. None of them refers to a part of the server; each part picks what it uses. */
export interface NodeContext {
  readonly nodeId: string;
  readonly limits: Required<Limits>;
  readonly log: FastifyBaseLogger;
  readonly metrics: Metrics;
  readonly db: Database;
  /** Aborted when the node begins to shut down. */
  readonly closing: AbortSignal;
}
