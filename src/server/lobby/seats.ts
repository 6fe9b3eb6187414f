// Taking, renaming, leaving and handing over seats. Each change is a revision of the match: see match/revise.ts.
import type { Seat } from "knockon";
import type { Departure, SeatBot, SeatTaken, TakeSeat } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import { type Revision, revise } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { type Attempt, CONFLICT } from "../match/rooms.ts";
import type { User } from "../options.ts";
import type { SeatRow } from "../store/schema.ts";
import { hashToken, makeSecret } from "../tokens.ts";
import type { LobbyDeps } from "./matches.ts";

const EMPTY_COLUMNS = { token_hash: null, user_id: null, bot: null, time_ms: null, min_ms: null, iterations: null };

function checkSeat(room: Room, seat: Seat): void {
  if (seat >= room.seats.length)
    refuse("bad-seat", `There is no seat ${seat}: they go from 0 to ${room.seats.length - 1}.`);
}

function checkUnfinished(room: Room): void {
  if (room.row.status === "over") refuse("match-over", "The match is over.");
}

function freeSeat(room: Room, wanted: Seat | undefined): Seat {
  if (wanted !== undefined) checkSeat(room, wanted);
  const seat = wanted ?? room.seats.indexOf(undefined);
  if (seat < 0) refuse("match-full", "Every seat is taken.");
  if (room.seats[seat]) refuse("seat-taken", `Seat ${seat} is taken.`);
  checkUnfinished(room);
  return seat;
}

export function takeSeat(
  deps: LobbyDeps,
  room: Room,
  request: TakeSeat,
  tokenHash: string | null,
  user: User | null,
): Promise<SeatTaken> {
  return deps.rooms.change(room, async () => {
    const held = room.seats.find(
      (row) => (tokenHash && row?.token_hash === tokenHash) || (user && row?.user_id === user.id),
    );
    if (held) refuse("already-seated", `You have seat ${held.seat} already.`);
    const seat = freeSeat(room, request.seat);
    const token = makeSecret();
    const name = user?.name ?? request.name;
    const row = {
      ...EMPTY_COLUMNS,
      match_id: room.id,
      seat,
      name,
      token_hash: hashToken(token),
      user_id: user?.id ?? null,
    };
    return (await revise(deps, room, { seat: [seat, row] })) ? { seat, token } : CONFLICT;
  });
}

/** The log names whoever acted, so a name stays as it is once play has begun. */
export function renameSeat(
  deps: LobbyDeps,
  room: Room,
  seat: Seat,
  name: string,
  tokenHash: string | null,
): Promise<void> {
  return deps.rooms.change(room, async () => {
    if (room.needSeat(tokenHash) !== seat) refuse("forbidden", `Only its holder may rename seat ${seat}.`);
    if (room.row.status !== "waiting") refuse("already-started", "A name cannot be changed once play has begun.");
    const held = room.seats[seat] as SeatRow;
    if (held.user_id !== null) refuse("forbidden", "Your name is that of your account.");
    return (await revise(deps, room, { seat: [seat, { ...held, name }] })) ? undefined : CONFLICT;
  });
}

/** Anyone may join and leave a free seat over and over, and the list travels with every message about the match. */
const MAX_DEPARTURES = 50;

/** The revision that gives a seat to `next`, or frees it. It records a person who leaves during play. */
function handOn({ row, seats }: Room, seat: Seat, next: SeatRow | undefined): Revision {
  const held = seats[seat];
  const earlier: Departure[] = JSON.parse(row.departures ?? "[]");
  if (row.status !== "playing" || !held?.token_hash || earlier.length >= MAX_DEPARTURES) return { seat: [seat, next] };
  const departures = JSON.stringify([...earlier, { seat, name: held.name, version: row.version }]);
  return { seat: [seat, next], fields: { departures } };
}

type Seated = { seat: Seat };

async function seatBot(deps: LobbyDeps, room: Room, seat: Seat, request: SeatBot): Attempt<Seated> {
  const { bot } = deps.roster.needBot(room.game, room.seats.length, request.bot);
  const { maxBotMs } = deps.limits;
  const row: SeatRow = {
    ...EMPTY_COLUMNS,
    match_id: room.id,
    seat,
    name: bot.title ?? bot.id,
    bot: bot.id,
    time_ms: request.timeMs ?? Math.min(1000, maxBotMs),
    min_ms: request.minMs ?? Math.min(500, maxBotMs),
    iterations: request.iterations ?? null,
  };
  return (await revise(deps, room, handOn(room, seat, row))) ? { seat } : CONFLICT;
}

export function addBot(deps: LobbyDeps, room: Room, request: SeatBot, tokenHash: string | null): Promise<Seated> {
  return deps.rooms.change(room, () => {
    if (tokenHash === null) refuse("no-token", "Seating a bot needs the host's token.");
    if (room.seatOf(tokenHash) !== null) refuse("forbidden", "Seating a bot needs the host's token, not a seat's.");
    return seatBot(deps, room, freeSeat(room, request.seat), request);
  });
}

export function handToBot(
  deps: LobbyDeps,
  room: Room,
  seat: Seat,
  request: SeatBot,
  tokenHash: string | null,
): Promise<Seated> {
  return deps.rooms.change(room, () => {
    if (room.needSeat(tokenHash) !== seat) refuse("forbidden", `Only its holder may hand over seat ${seat}.`);
    checkUnfinished(room);
    return seatBot(deps, room, seat, request);
  });
}

/** Once play has begun the host may not free a seat, or it could take the seat and read its hand. */
export function leaveSeat(deps: LobbyDeps, room: Room, seat: Seat, tokenHash: string | null): Promise<void> {
  return deps.rooms.change(room, async () => {
    if (tokenHash === null) refuse("no-token", "This needs the seat's token, or the host's.");
    const own = room.seatOf(tokenHash);
    checkSeat(room, seat);
    if (own !== seat && !(own === null && room.row.status === "waiting")) {
      refuse("forbidden", `Only its holder may free seat ${seat}, or the host before play starts.`);
    }
    checkUnfinished(room);
    return (await revise(deps, room, handOn(room, seat, undefined))) ? undefined : CONFLICT;
  });
}
