// PostgreSQL: the pool of connections for Kysely, and the connection on which nodes notify each other.
import { PostgresDialect, type PostgresPoolClient } from "kysely";
import pg from "pg";

const CHANNEL = "knockon";

/**
 * A transaction soon gives up on a lock and frees its connection, to be tried again. One whose node has frozen is
 * ended by the database. These are set for each transaction, because PgBouncer refuses them for a whole connection.
 */
const BEGIN = "begin; set local lock_timeout = 100; set local idle_in_transaction_session_timeout = 10000";

const ignore = (): void => {};

// Every wait is bounded, so that a database that has vanished gives refusals and not silence.
const settings = (url: string): pg.ClientConfig => ({
  connectionString: url,
  application_name: "knockon",
  keepAlive: true,
  connectionTimeoutMillis: 3000,
  query_timeout: 10_000,
});

export function postgresDialect(url: string): PostgresDialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...settings(url), max: 10, types });
  // A broken connection fails its query as well, and is dealt with there. With no listener, the event would end the process.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));

  // What silences one connection, such as a failover, has usually silenced all. Each would cost a timeout to find out.
  const idle = new Set<pg.PoolClient>();
  pool.on("release", (_, client) => idle.add(client));
  pool.on("acquire", (client) => idle.delete(client)).on("remove", (client) => idle.delete(client));
  const closeIdle = (): void => {
    for (const client of idle) {
      client.connection.stream.destroy();
      // The pool drops it at once on an error, whereas the socket's own event comes too late for the next query.
      client.emit("error", new Error("Another connection has gone silent."));
    }
  };
  return new PostgresDialect({
    pool: { connect: async () => lend(await pool.connect(), closeIdle), end: () => pool.end() },
  });
}

/** Wraps a connection for Kysely, which would put it back in the pool even after a query has gone unanswered on it. */
function lend(client: pg.PoolClient, onSilence: () => void): PostgresPoolClient {
  let lost: unknown = null;
  async function query(text: string, values: unknown[]): Promise<unknown> {
    // Kysely's rollback gets the first error again, and does not wait for a second timeout.
    if (lost) throw lost;
    try {
      return await (text === "begin" ? client.query(BEGIN) : client.query(text, values));
    } catch (error) {
      if (error instanceof pg.DatabaseError) throw error;
      lost = error;
      onSilence();
      throw error;
    }
  }
  return { query: query as PostgresPoolClient["query"], release: () => client.release(lost !== null) };
}

/** LISTEN and NOTIFY. A hint may be lost at any time, so nothing may depend on one. */
export class Hints {
  private readonly url: string;
  private readonly hear: (text: string) => void;
  private client: pg.Client | null = null;

  constructor(url: string, hear: (text: string) => void) {
    this.url = url;
    this.hear = hear;
  }

  /** Connects, or tests the connection that it has: one that only listens would never notice going silent. */
  async keepUp(): Promise<void> {
    if (this.client) return void this.query("select 1");
    const client = new pg.Client(settings(this.url));
    client.on("error", () => this.drop(client));
    client.on("notification", ({ payload }) => this.hear(payload ?? ""));
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      this.client = client;
    } catch {
      void this.drop(client);
    }
  }

  /** `text` must be under 8,000 bytes. */
  send(text: string): Promise<void> {
    return this.query("select pg_notify($1, $2)", [CHANNEL, text]);
  }

  private async query(text: string, values?: string[]): Promise<void> {
    const { client } = this;
    await client?.query(text, values).catch(() => this.drop(client));
  }

  async close(): Promise<void> {
    if (this.client) await this.drop(this.client);
  }

  private drop(client: pg.Client): Promise<void> {
    if (this.client === client) this.client = null;
    return client.end().catch(ignore);
  }
}
