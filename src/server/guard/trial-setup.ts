// Runs a game's setup before its match exists. If that ends the process, there is no match to set aside, so the crash
// watch writes a row that stands for the settings. Its id is a hash of them, which any node can look up.

import { createHash } from "node:crypto";
import type { Game } from "knockon";
import type { NodeContext } from "../context.ts";
import { setUp, type WriteDeps } from "../match/revise.ts";
import { readMatch } from "../store/queries.ts";
import type { NewMatch } from "../store/schema.ts";
import { makeId } from "../tokens.ts";
import { ID_BYTES } from "./crash-memory.ts";
import type { CrashWatch } from "./crash-watch.ts";
import { unlessSetAside } from "./set-aside.ts";

export type TrialDeps = WriteDeps & Pick<NodeContext, "log"> & { crashWatch: CrashWatch };

/** Refuses if the options are bad, a rule fails, or the same settings have brought a node down. */
export async function trialSetup(deps: TrialDeps, game: Game, row: NewMatch): Promise<void> {
  const settings = JSON.stringify([game.id, game.version, row.seats, row.options]);
  const standIn = createHash("sha256").update(settings).digest("hex").slice(0, ID_BYTES);
  await unlessSetAside(deps, () => deps.db.read((queries) => readMatch(queries, standIn)));
  const id = makeId();
  deps.crashWatch.announce({ id, standIn, game: game.id, version: game.version });
  setUp(deps, game, { ...row, id });
}
