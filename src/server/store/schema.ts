import { KnockonError } from "knockon";
import { type Kysely, sql } from "kysely";
import type { MatchStatus } from "../../client/messages.ts";

// JSON is stored as text, because PostgreSQL's jsonb would reorder its keys. Times are milliseconds since 1970.

export interface MatchRow {
  id: string;
  game: string;
  game_version: number;
  seats: number;
  seed: string;
  options: string;
  clock: string | null;
  private: number;
  host_hash: string;
  status: MatchStatus;
  /** That of the last action. Every write names the `version` and `revision` that it saw, and fails on others. */
  version: number;
  /** Counts every change that is not an action. */
  revision: number;
  created_at: number;
  started_at: number | null;
  changed_at: number;
  /** When the first running clock runs out. */
  deadline: number | null;
  /** The node that owes this match a bot's action. */
  bot_node: string | null;
  rematch: string | null;
  outcome: string | null;
  /** When to call `onMatchEnd` again, until it has succeeded. */
  report_at: number | null;
}

/** A person has a token; a bot has `bot`; a seat with neither is kept for an invited player. A free seat has no row. */
export interface SeatRow {
  match_id: string;
  seat: number;
  name: string;
  token_hash: string | null;
  user_id: string | null;
  bot: string | null;
  time_ms: number | null;
  min_ms: number | null;
  iterations: number | null;
}

export interface ActionRow {
  match_id: string;
  version: number;
  seat: number;
  action: string;
  key: string | null;
  fallback: string | null;
  at: number;
}

export interface Tables {
  knockon_schema: { version: number };
  knockon_matches: MatchRow;
  knockon_seats: SeatRow;
  knockon_actions: ActionRow;
  knockon_snapshots: { match_id: string; version: number; format: number; data: string };
  knockon_chat: { match_id: string; id: number; seat: number; name: string; text: string; at: number };
  knockon_nodes: { id: string; seen_at: number };
  knockon_presence: { match_id: string; node: string; seats: string; spectators: number };
}

export type Queries = Kysely<Tables>;

/** Migration n leads to schema n + 1. Add to the end, and never change one that has been released. */
const MIGRATIONS: readonly ((clustered: string) => string[])[] = [
  (clustered) => [
    `create table knockon_matches (
      id text primary key, game text not null, game_version integer not null, seats integer not null,
      seed text not null, options text not null, clock text, private integer not null, host_hash text not null,
      status text not null, version integer not null, revision integer not null,
      created_at bigint not null, started_at bigint, changed_at bigint not null,
      deadline bigint, bot_node text, rematch text, outcome text, report_at bigint)`,
    "create index knockon_matches_status on knockon_matches (status, created_at, id)",
    "create index knockon_matches_deadline on knockon_matches (deadline) where deadline is not null",
    "create index knockon_matches_bot_node on knockon_matches (bot_node) where bot_node is not null",
    "create index knockon_matches_report_at on knockon_matches (report_at) where report_at is not null",
    `create table knockon_seats (
      match_id text not null, seat integer not null, name text not null, token_hash text, user_id text,
      bot text, time_ms integer, min_ms integer, iterations integer, primary key (match_id, seat)) ${clustered}`,
    `create table knockon_actions (
      match_id text not null, version integer not null, seat integer not null, action text not null,
      key text, fallback text, at bigint not null, primary key (match_id, version))`,
    `create table knockon_snapshots (
      match_id text not null, version integer not null, format integer not null, data text not null,
      primary key (match_id, version))`,
    `create table knockon_chat (
      match_id text not null, id integer not null, seat integer not null, name text not null, text text not null,
      at bigint not null, primary key (match_id, id)) ${clustered}`,
    "create table knockon_nodes (id text primary key, seen_at bigint not null)",
    `create table knockon_presence (
      match_id text not null, node text not null, seats text not null, spectators integer not null,
      primary key (match_id, node))`,
  ],
];

/** An arbitrary number, under which nodes that start together take turns. */
const MIGRATION_LOCK = 0x6b6e6f63;

/** Brings the schema up to date. It runs inside one transaction, so a failure leaves all as it was. */
export async function migrate(trx: Queries, kind: "sqlite" | "postgres"): Promise<void> {
  if (kind === "postgres") {
    await sql`set local lock_timeout = 0`.execute(trx);
    await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(trx);
  }
  await sql`create table if not exists knockon_schema (version integer primary key)`.execute(trx);
  const done = await trx.selectFrom("knockon_schema").select("version").execute();
  const found = Math.max(0, ...done.map(({ version }) => version));
  if (found > MIGRATIONS.length) {
    throw new KnockonError(
      "newer-schema",
      `The database has schema ${found}, and this Knockon knows schema ${MIGRATIONS.length}. Upgrade Knockon.`,
    );
  }
  for (let version = found + 1; version <= MIGRATIONS.length; version++) {
    const statements = MIGRATIONS[version - 1](kind === "sqlite" ? "without rowid" : "");
    for (const statement of statements) await sql.raw(statement).execute(trx);
    await trx.insertInto("knockon_schema").values({ version }).execute();
  }
}
