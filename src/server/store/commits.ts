// Appends actions to the log, a batch at a time. Each action first claims its version, by an update of its match's
// row that holds only if nothing has changed there. Those whose claims hold are inserted. A row that another
// transaction has locked is skipped and tried in a later batch, so that it holds up no other match. On SQLite, the
// lobby's writes join the same batches, since each transaction holds up the thread for a disk sync.
import { type CompiledQuery, type QueryResult, type RawBuilder, sql } from "kysely";
import { refuse } from "../errors.ts";
import { type Database, lockBackoff } from "./database.ts";
import { type Batches, groupCommit } from "./group-commit.ts";
import type { ActionRow, Ending, Queries } from "./schema.ts";

/** The rows in one statement. Each size is compiled and prepared once. */
const ROWS = 32;

/** One action, and what it changes in its match's row. */
interface Commit {
  readonly id: string;
  readonly row: ActionRow;
  readonly revision: number;
  readonly deadline: number | null;
  readonly botNode: string | null;
  /** Set if the action ends the match. */
  readonly ending: Ending | null;
  /** Rarer writes that belong to the same transaction. */
  readonly also: ((trx: Queries) => Promise<void>) | null;
}

type Work<T = unknown> = (trx: Queries) => Promise<T>;

type Blame = (item?: Commit | Work) => void;

/** One statement for any number of rows. Kysely compiles it once a size, and only the parameters change. */
function statement(row: RawBuilder<unknown>, whole: (rows: RawBuilder<unknown>) => RawBuilder<unknown>) {
  const sizes: CompiledQuery[] = [];
  return (trx: Queries, rows: unknown[][]): Promise<QueryResult<unknown>> => {
    sizes[rows.length] ??= whole(sql.join(rows.map(() => row))).compile(trx);
    const parameters = ([] as unknown[]).concat(...rows);
    return trx.executeQuery({ ...sizes[rows.length], parameters });
  };
}

type Claim = "won" | "lost" | "locked";

/**
 * What became of each claim, when not all held. A winner's match has a version that is not in the log yet, and a
 * skipped one is still as its commit expected. This query is rare, whereas `returning` would slow every batch.
 */
async function readClaims(trx: Queries, commits: readonly Commit[]): Promise<Claim[]> {
  const ids = commits.map(({ id }) => id);
  const matches = await trx
    .selectFrom("knockon_matches as m")
    .leftJoin("knockon_actions as a", (join) =>
      join.onRef("a.match_serial", "=", "m.serial").onRef("a.version", "=", "m.version"),
    )
    .select(["m.id", "m.version", "m.revision", "a.version as logged"])
    .where("m.id", "in", ids)
    .execute();
  return commits.map(({ id, row, revision }) => {
    const match = matches.find((other) => other.id === id);
    if (match?.version === row.version && match.logged === null) return "won";
    return match?.version === row.version - 1 && match.revision === revision ? "locked" : "lost";
  });
}

export class Commits {
  private readonly db: Database;
  private readonly batches: Batches<Commit | Work, unknown>;
  /** A condition that skips locked rows. SQLite locks only the whole file. */
  private readonly unlocked: RawBuilder<unknown>;

  private readonly claim = statement(
    sql`(${0}, cast(${0} as integer), cast(${0} as integer), cast(${0} as bigint), cast(${0} as bigint), ${0})`,
    (rows) => sql`
      update knockon_matches
      set version = next.column2, changed_at = next.column4, deadline = next.column5, bot_node = next.column6
      from (values ${rows}) as next
      where id = next.column1 and version = next.column2 - 1 and revision = next.column3 ${this.unlocked}`,
  );

  private readonly append = statement(
    sql`(${0}, ${0}, ${0}, ${0}, ${0}, ${0}, ${0}, ${0}, ${0})`,
    (rows) =>
      sql`insert into knockon_actions (match_serial, version, seat, action, key, fallback, at, waited_ms, checksum) values ${rows}`,
  );

  private readonly end = statement(
    sql`(${0}, ${0}, ${0}, cast(${0} as bigint))`,
    (rows) => sql`
      update knockon_matches
      set status = next.column2, outcome = next.column3, report_at = next.column4, creator = null
      from (values ${rows}) as next
      where id = next.column1`,
  );

  constructor(db: Database) {
    this.db = db;
    this.batches = groupCommit(db.write, this.write.bind(this), (item) => (typeof item === "function" ? "" : item.id));
    this.unlocked = db.url
      ? sql`and exists (select from knockon_matches as own where own.id = next.column1 for no key update skip locked)`
      : sql``;
  }

  /** Resolves when a match's next action would be written without more waiting. Null if that is so already. */
  gathered(id: string): Promise<void> | null {
    return this.batches.gathered(id);
  }

  /** True once the action is durable. False if the match has changed elsewhere. One at a time for each match. */
  async add(commit: Commit): Promise<boolean> {
    const again = lockBackoff();
    do {
      const claim = await this.batches.add(commit);
      if (claim !== "locked") return claim === "won";
    } while (await again());
    return refuse("unavailable", "Another node is holding this match. Try again.");
  }

  /** As `Database.write`, for what a request changes. It may share its transaction with others. */
  writeShared<T>(work: Work<T>): Promise<T> {
    // PostgreSQL groups commits itself, and a shared transaction would lock matches in any order and could deadlock.
    return this.db.url ? this.db.write(work) : (this.batches.add(work) as Promise<T>);
  }

  private async write(trx: Queries, items: readonly (Commit | Work)[], blame: Blame): Promise<unknown[]> {
    const commits = items.filter((item) => typeof item !== "function");
    const claims = await this.writeActions(trx, commits, blame);
    const results: unknown[] = [];
    let next = 0;
    for (const item of items) {
      blame(item);
      results.push(typeof item === "function" ? await item(trx) : claims[next++]);
    }
    blame();
    return results;
  }

  private async writeActions(trx: Queries, commits: readonly Commit[], blame: Blame): Promise<Claim[]> {
    const all: Claim[] = [];
    for (let first = 0; first < commits.length; first += ROWS) {
      const some = commits.slice(first, first + ROWS);
      const { numAffectedRows } = await this.claim(
        trx,
        some.map(({ id, row, revision, deadline, botNode }) => [id, row.version, revision, row.at, deadline, botNode]),
      );
      const claims =
        Number(numAffectedRows) === some.length ? some.map((): Claim => "won") : await readClaims(trx, some);
      all.push(...claims);
      const winners = some.filter((_, place) => claims[place] === "won");
      if (winners.length === 0) continue;
      await this.append(
        trx,
        winners.map(({ row }) => [
          row.match_serial,
          row.version,
          row.seat,
          row.action,
          row.key,
          row.fallback,
          row.at,
          row.waited_ms ?? null,
          row.checksum ?? null,
        ]),
      );
      const endings: unknown[][] = [];
      for (const winner of winners) {
        const { id, ending, also } = winner;
        if (ending) endings.push([id, ending.status, ending.outcome, ending.report_at]);
        if (!also) continue;
        blame(winner);
        await also(trx);
        blame();
      }
      if (endings.length > 0) await this.end(trx, endings);
    }
    return all;
  }
}
