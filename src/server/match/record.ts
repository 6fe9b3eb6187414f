// A match's record. It needs no rules, so it works for a match of any version of its game.

import { Readable } from "node:stream";
import type { MatchRecord } from "knockon";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { inSpareTime } from "../loop.ts";
import { readActions } from "../store/queries.ts";
import type { MatchRow } from "../store/schema.ts";

type Deps = Pick<NodeContext, "db">;

const PAGE_ACTIONS = 100;

function headOf(row: MatchRow): Omit<MatchRecord, "actions"> {
  const { game, game_version: version, seats, seed } = row;
  return { format: 1, game, version, seats, seed, options: JSON.parse(row.options) };
}

async function* pagesOf({ db }: Deps, { id, version }: MatchRow): AsyncGenerator<MatchRecord["actions"]> {
  for (let after = 0; after < version; after += PAGE_ACTIONS) {
    const until = Math.min(after + PAGE_ACTIONS, version);
    const rows = await inSpareTime(`record ${id}`, () => db.read((queries) => readActions(queries, id, after, until)));
    if (rows.length < until - after) refuse("bad-record", "Part of this match's log is missing.");
    yield rows.map(({ seat, action, fallback }) => ({ seat, ...JSON.parse(action), ...(fallback && { fallback }) }));
  }
}

/** While the match is live, this tells secrets that no player may know. */
export async function recordSoFar(deps: Deps, row: MatchRow): Promise<MatchRecord> {
  const pages: MatchRecord["actions"][] = [];
  for await (const page of pagesOf(deps, row)) pages.push(page);
  return { ...headOf(row), actions: pages.flat() };
}

/** A finished match's, as JSON. It cannot be cut, so it is read only as fast as it is taken, and is never held whole. */
export async function recordStream(deps: Deps, row: MatchRow): Promise<Readable> {
  if (row.status !== "over")
    refuse("not-over", "The record holds every secret, so it is given once the match is over.");
  const head = JSON.stringify(headOf(row)).slice(0, -1);
  const pages = pagesOf(deps, row);
  // Read before the answer begins, so that a failure is still an ordinary refusal.
  const { value: first = [] } = await pages.next();
  async function* text(): AsyncGenerator<string> {
    yield `${head},"actions":${JSON.stringify(first).slice(0, -1)}`;
    for await (const page of pages) yield `,${JSON.stringify(page).slice(1, -1)}`;
    yield "]}";
  }
  return Readable.from(text(), { objectMode: false });
}
