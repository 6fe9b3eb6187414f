// Appends actions to the log, a batch at a time. Each action first claims its version, by an update of its match's
// row that holds only if nothing has changed there. Those whose claims hold are inserted.
import { type CompiledQuery, type QueryResult, type RawBuilder, sql } from "kysely";
import type { Database } from "./database.ts";
import { groupCommit } from "./group-commit.ts";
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

/** One statement for any number of rows. Kysely compiles it once a size, and only the parameters change. */
function statement(row: RawBuilder<unknown>, whole: (rows: RawBuilder<unknown>) => RawBuilder<unknown>) {
  const sizes: CompiledQuery[] = [];
  return (trx: Queries, rows: unknown[][]): Promise<QueryResult<unknown>> => {
    sizes[rows.length] ??= whole(sql.join(rows.map(() => row))).compile(trx);
    const parameters = ([] as unknown[]).concat(...rows);
    return trx.executeQuery({ ...sizes[rows.length], parameters });
  };
}

/**
 * The commits whose claims went through, when not all did. Those matches alone have a version that is not in the log
 * yet. This query is rare, whereas `returning` would slow every batch.
 */
async function claimedAmong(trx: Queries, commits: readonly Commit[]): Promise<Commit[]> {
  const ids = commits.map(({ id }) => id);
  const claimed = await trx
    .selectFrom("knockon_matches as m")
    .leftJoin("knockon_actions as a", (join) =>
      join.onRef("a.match_serial", "=", "m.serial").onRef("a.version", "=", "m.version"),
    )
    .select(["m.id", "m.version"])
    .where("m.id", "in", ids)
    .where("a.version", "is", null)
    .execute();
  return commits.filter(({ id, row }) => claimed.some((match) => match.id === id && match.version === row.version));
}

export class Commits {
  /** True once the action is durable. False if the match has changed elsewhere. One at a time for each match. */
  readonly add: (commit: Commit) => Promise<boolean>;

  private readonly claim = statement(
    sql`(${0}, cast(${0} as integer), cast(${0} as integer), cast(${0} as bigint), cast(${0} as bigint), ${0})`,
    (rows) => sql`
      update knockon_matches
      set version = next.column2, changed_at = next.column4, deadline = next.column5, bot_node = next.column6
      from (values ${rows}) as next
      where id = next.column1 and version = next.column2 - 1 and revision = next.column3`,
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
    this.add = groupCommit(db.write, this.write.bind(this), ({ id }) => id);
  }

  private async write(trx: Queries, batch: readonly Commit[]): Promise<boolean[]> {
    // In one order on every node, so that two batches do not deadlock.
    const commits = batch.toSorted((a, b) => a.row.match_serial - b.row.match_serial);
    const won = new Set<Commit>();
    for (let first = 0; first < commits.length; first += ROWS) {
      const some = commits.slice(first, first + ROWS);
      const { numAffectedRows } = await this.claim(
        trx,
        some.map(({ id, row, revision, deadline, botNode }) => [id, row.version, revision, row.at, deadline, botNode]),
      );
      const winners = Number(numAffectedRows) === some.length ? some : await claimedAmong(trx, some);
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
        won.add(winner);
        if (ending) endings.push([id, ending.status, ending.outcome, ending.report_at]);
        if (also) await also(trx);
      }
      if (endings.length > 0) await this.end(trx, endings);
    }
    return batch.map((commit) => won.has(commit));
  }
}
