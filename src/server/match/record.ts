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

/** A record that is asked for whole cannot be cut, so it may be this many times the size of another answer. */
const WHOLE_FACTOR = 8;

function headOf(row: MatchRow): Omit<MatchRecord, "actions"> {
  const { game, game_version: version, seats, seed } = row;
  return { format: 1, game, version, seats, seed, options: JSON.parse(row.options) };
}

async function* pagesOf(
  { db }: Deps,
  id: string,
  since: number,
  version: number,
): AsyncGenerator<MatchRecord["actions"]> {
  for (let after = since; after < version; after += PAGE_ACTIONS) {
    const until = Math.min(after + PAGE_ACTIONS, version);
    const rows = await inSpareTime(`record ${id}`, () => db.read((queries) => readActions(queries, id, after, until)));
    if (rows.length < until - after) refuse("bad-record", "Part of this match's log is missing.");
    yield rows.map(({ seat, action, fallback }) => ({ seat, ...JSON.parse(action), ...(fallback && { fallback }) }));
  }
}

/** While the match is live, this tells secrets that no player may know. */
export async function recordSoFar(deps: Deps, row: MatchRow): Promise<MatchRecord> {
  const pages: MatchRecord["actions"][] = [];
  for await (const page of pagesOf(deps, row.id, 0, row.version)) pages.push(page);
  return { ...headOf(row), actions: pages.flat() };
}

/** The last version that fits in an answer which begins after `since`. One action always does. */
async function lastToFit(deps: Deps, row: MatchRow, since: number, maxBytes: number): Promise<number> {
  let [version, bytes] = [since, 0];
  for await (const page of pagesOf(deps, row.id, since, row.version)) {
    for (const action of page) {
      bytes += Buffer.byteLength(JSON.stringify(action)) + 1;
      if (bytes > maxBytes && version > since) return version;
      version++;
    }
  }
  return version;
}

/**
 * A finished match's, as JSON: whole or, with `since`, the actions after that version that fit. It is measured first, so
 * that a failure is an ordinary refusal. Then it is read only as fast as it is taken, and is never held whole.
 */
export async function recordStream(
  deps: Deps & Pick<NodeContext, "limits">,
  row: MatchRow,
  since?: number,
): Promise<Readable> {
  if (row.status !== "over")
    refuse("not-over", "The record holds every secret, so it is given once the match is over.");
  const whole = since === undefined;
  const after = Math.max(0, since ?? 0);
  if (after > row.version) refuse("stale", `The match ended at version ${row.version}, and did not reach ${after}.`);
  const head = JSON.stringify(headOf(row)).slice(0, -1);
  const maxBytes = deps.limits.maxAnswerBytes * (whole ? WHOLE_FACTOR : 1);
  const until = await lastToFit(deps, row, after, maxBytes - Buffer.byteLength(head));
  const more = until < row.version;
  if (whole && more) refuse("too-large", `The record has over ${maxBytes} bytes. Ask for it in pages, from ?since=0.`);
  async function* text(): AsyncGenerator<string> {
    let comma = "";
    yield `${head},"actions":[`;
    for await (const page of pagesOf(deps, row.id, after, until)) {
      yield comma + JSON.stringify(page).slice(1, -1);
      comma = ",";
    }
    yield more ? '],"more":true}' : "]}";
  }
  return Readable.from(text(), { objectMode: false });
}
