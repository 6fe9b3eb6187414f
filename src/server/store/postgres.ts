// PostgreSQL: the pool of connections for Kysely, and the connection on which nodes notify each other.
import { PostgresDialect } from "kysely";
import pg from "pg";

const CHANNEL = "knockon";

const ignore = (): void => {};

// Every wait is bounded, so that a locked or vanished database gives refusals and not silence.
const settings = (url: string): pg.ClientConfig => ({
  connectionString: url,
  application_name: "knockon",
  keepAlive: true,
  connectionTimeoutMillis: 3000,
  lock_timeout: 2000,
  query_timeout: 10_000,
  idle_in_transaction_session_timeout: 10_000,
});

export function postgresDialect(url: string): PostgresDialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...settings(url), max: 10, types });
  // A broken connection fails its query as well, and is dealt with there. With no listener, the event would end the process.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return new PostgresDialect({ pool });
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

  /** Connects, unless it is connected. */
  async keepUp(): Promise<void> {
    if (this.client) return;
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
  async send(text: string): Promise<void> {
    const { client } = this;
    await client?.query("select pg_notify($1, $2)", [CHANNEL, text]).catch(() => this.drop(client));
  }

  async close(): Promise<void> {
    if (this.client) await this.drop(this.client);
  }

  private drop(client: pg.Client): Promise<void> {
    if (this.client === client) this.client = null;
    return client.end().catch(ignore);
  }
}
