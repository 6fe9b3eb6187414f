// A match that is set aside keeps its log as it is, and no node runs its rules until the operator resumes it.

import { setTimeout as sleep } from "node:timers/promises";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { logErrorOnce } from "../log-once.ts";
import type { MatchRow } from "../store/schema.ts";

const REREAD_MS = 50;

const CAUSES = {
  loop: "its rules kept running past the time limit",
  crash: "its rules brought a server down",
  setup: "the game's setup brought a server down with these seats and options",
};

/** A match's row, unless the match is set aside. While a crash mark is not final (see crash-watch.ts), this waits. */
export async function unlessSetAside<Row extends MatchRow | undefined>(
  { log }: Pick<NodeContext, "log">,
  read: () => Promise<Row>,
): Promise<Row> {
  for (; ; await sleep(REREAD_MS)) {
    const row = await read();
    if (!row?.set_aside) return row;
    if (Date.now() < (row.set_aside_at ?? 0)) continue;
    const reason = CAUSES[row.set_aside];
    const fields = { match: row.id, game: row.game, gameVersion: row.game_version, reason };
    logErrorOnce(log, fields, "a match is set aside", [row.revision, row.set_aside_at]);
    refuse("set-aside", `This match has been set aside, because ${reason}. The server's operator can resume it.`);
  }
}

/** The new revision makes every other node's next write fail, so that it reads the row again. */
export async function setAsideForLoops({ db }: Pick<NodeContext, "db">, id: string): Promise<void> {
  await db.write((trx) =>
    trx
      .updateTable("knockon_matches")
      .set((eb) => ({ set_aside: "loop", set_aside_at: null, revision: eb("revision", "+", 1) }))
      .where("id", "=", id)
      .execute(),
  );
}
