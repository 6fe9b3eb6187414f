import type { RematchTaken } from "../../protocol/messages.ts";
import { peersForChoice } from "../cluster/peers.ts";
import { Refusal, refuse } from "../errors.ts";
import { trialSetup } from "../guard/trial-setup.ts";
import { revise } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { type Attempt, CONFLICT } from "../match/rooms.ts";
import { insertMatch, readMatch } from "../store/queries.ts";
import { deriveToken, hashToken, makeSecret } from "../tokens.ts";
import { type LobbyDeps, newMatchRow } from "./matches.ts";

/** Makes the rematch if there is none yet, and takes the caller's seat in it. */
export async function rematch(deps: LobbyDeps, room: Room, oldToken: string, address: string): Promise<RematchTaken> {
  const oldHash = hashToken(oldToken);
  const made = await deps.rooms.change(room, () => invite(deps, room, oldHash, address));
  const oldSeat = room.seatOf(oldHash);
  const next = await deps.rooms.get(made.id);
  return deps.rooms.change(next, async () => {
    // For bots alone, this is the revision that starts play.
    if (oldSeat === null) return next.row.status !== "waiting" || (await revise(deps, next, {})) ? made : CONFLICT;
    const seat = (oldSeat + 1) % next.seats.length;
    // Asking twice gives the same token, so a lost answer does not lose the seat.
    const token = deriveToken(oldToken, made.id);
    const taken = { ...made, seat, token };
    // Someone who has left the rematch may come back while the seat is free.
    const old = room.seats[oldSeat];
    const kept = next.seats[seat] ?? (old && { ...old, match_id: next.id, seat, token_hash: null });
    if (kept?.token_hash === hashToken(token)) return taken;
    if (!kept || kept.token_hash || kept.bot || next.row.status === "over")
      refuse("seat-taken", `Seat ${seat} of the rematch is no longer kept for you.`);
    return (await revise(deps, next, { seat: [seat, { ...kept, token_hash: hashToken(token) }] })) ? taken : CONFLICT;
  });
}

async function invite(deps: LobbyDeps, room: Room, tokenHash: string, address: string): Attempt<RematchTaken> {
  room.seatOf(tokenHash);
  if (room.row.status !== "over") refuse("not-over", "A rematch can be asked for once the match is over.");
  const earlier = room.row.rematch;
  // One that has been cancelled is made anew.
  if (earlier !== null && (await deps.db.read((db) => readMatch(db, earlier)))) return { id: earlier };
  const { game, seats, options, clock } = room.row;
  const game_version = await versionForRematch(deps, room);
  const hostToken = makeSecret();
  const row = newMatchRow({ game, game_version, seats, options, clock, private: 1 }, hostToken);
  const moved = room.seats.flatMap((old) =>
    old ? { ...old, match_id: row.id, seat: (old.seat + 1) % seats, token_hash: null } : [],
  );
  const made = await deps.quota.admit(address, (creator) =>
    revise(deps, room, { fields: { rematch: row.id }, also: (trx) => insertMatch(trx, { ...row, creator }, moved) }),
  );
  return made ? { id: row.id, hostToken } : CONFLICT;
}

/** That of any new match, unless it does not take the same seats, options and bots. */
async function versionForRematch(deps: LobbyDeps, { game, row, seats }: Room): Promise<number> {
  const newest = deps.roster.forNewMatch(game.id, await peersForChoice(deps));
  if (newest === game) return game.version;
  try {
    await trialSetup(deps, newest, row);
    for (const seat of seats) if (seat?.bot) deps.roster.needBot(newest, seats.length, seat.bot);
    return newest.version;
  } catch (error) {
    if (error instanceof Refusal && error.code !== "unavailable") return game.version;
    throw error;
  }
}
