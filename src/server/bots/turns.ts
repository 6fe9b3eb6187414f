// The server as the host of a match: how it submits for a seat whose time is up, and how its bots think.

import { setTimeout as sleep } from "node:timers/promises";
import { createRandom, openActions, RESIGN, type Seat } from "knockon";
import { botQuestion } from "knockon/bots";
import type { LoadedGame } from "knockon/bots/node";
import { type BotAnswer, type BotHost, type BotRequest, botShare } from "../../host/bot-turns.ts";
import { type Due, dueCandidates, randomAction } from "../../host/deadlines.ts";
import { type Candidate, type Host, submitFirst } from "../../host/host.ts";
import type { ProcessPool } from "../../workers/node-pool.ts";
import type { NodeContext } from "../context.ts";
import { isRefusal } from "../errors.ts";
import { type Position, timeLeft } from "../match/position.ts";
import type { WriteDeps } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { submit } from "../match/submit.ts";
import type { Roster } from "../roster.ts";
import type { SeatRow } from "../store/schema.ts";
import { makeSecret } from "../tokens.ts";

export type TurnDeps = WriteDeps & Pick<NodeContext, "log" | "limits"> & { roster: Roster; botPool: ProcessPool };

/**
 * How long a bot should wait for a worker at most. The bots ahead of it think for less to keep to that. With a second
 * to think and a second lost to a rule that loops, a person has an answer within three.
 */
const QUEUE_MS = 500;

const hasPeople = ({ seats, position }: Room): boolean =>
  seats.some((row, seat) => row?.token_hash && !position?.match.eliminated.includes(seat));

function hostFor(deps: TurnDeps, room: Room, by: "bot" | "clock"): Host<Position> {
  return {
    position: () => room.position as Position,
    async submit(seat, action, version, fallback) {
      await submit(deps, room, { by, seat, fallback }, { version, action });
      if (by === "bot" && fallback) deps.metrics.fallbacks.inc({ reason: fallback });
    },
    isActionError: (error) => isRefusal(error, "rule-error") || isRefusal(error, "illegal-action"),
  };
}

/** Acts for the first of the seats that fell due at one moment. */
export function actWhenDue(deps: TurnDeps, room: Room, [due, ...tied]: readonly Due[]): Promise<void> {
  const { game, id, rule, seats } = room;
  const { match, version } = room.position as Position;
  // If one of the server's own bots is late, the server is to blame, so the bot never resigns for it.
  const onTimeout = ({ seat }: Due) => (seats[seat]?.bot && rule?.onTimeout !== "game" ? "random" : rule?.onTimeout);
  const resigns = (other: Due): boolean => other.reason === "timeout" && (onTimeout(other) ?? "resign") === "resign";
  const candidates = dueCandidates(game, match, due, onTimeout(due), createRandom(makeSecret())).map(
    ([make, fallback], _, all): Candidate => {
      // A way of choosing that has overrun is not tried again for the next candidate.
      const describe = (): string => `choose ${id} ${version} ${all.findIndex(([other]) => other === make)}.`;
      return [() => deps.rules.run(id, make, describe), fallback];
    },
  );
  // Seats that run out of time together leave in one action, or the last of them would win.
  const others = resigns(due) ? tied.filter(resigns).map(({ seat }) => seat) : [];
  if (others.length > 0)
    candidates.unshift([() => ({ type: RESIGN.type, input: others.sort((a, b) => a - b) }), "timeout"]);
  return submitFirst(hostFor(deps, room, "clock"), due.seat, version, candidates);
}

export function botHost(deps: TurnDeps, room: Room, failed: (error: unknown) => void): BotHost<Position> {
  return {
    ...hostFor(deps, room, "bot"),
    failed,
    isBot: (seat) => !!room.seats[seat]?.bot,
    hasPeople: () => hasPeople(room),
    limitMs(seat) {
      const left = timeLeft(room.position as Position, Date.now())?.[seat] ?? Number.POSITIVE_INFINITY;
      return Math.min(deps.limits.maxBotMs, botShare(room.rule, left));
    },
    async think(request) {
      const { seat, limitMs, signal } = request;
      const earliest = performance.now() + Math.min(room.seats[seat]?.min_ms ?? 0, limitMs);
      const answer = await think(deps, room, request);
      // A timer may fire a fraction of a millisecond early.
      while (answer && !answer.declined && performance.now() < earliest)
        await sleep(Math.ceil(earliest - performance.now()), null, { signal });
      return answer;
    },
    randomAction: (position, seat) => anyAction(deps, room, position, seat),
    // A form that only a person can fill in would hold the match for ever. A seat with no action at all is a mistake
    // in the rules, and its match waits for them to be mended.
    resigns: ({ match }, seat) => deps.rules.run(room.id, () => openActions(room.game, match, seat).length > 0),
  };
}

const anyAction = (deps: TurnDeps, { id, game }: Room, { match, version }: Position, seat: Seat) =>
  deps.rules.run(
    id,
    () => randomAction(game, match, seat, createRandom(makeSecret())),
    () => `random ${id} ${version}.`,
  );

async function think(deps: TurnDeps, room: Room, request: BotRequest<Position>): Promise<BotAnswer | null> {
  const { seat, position, anytime, limitMs, thinkMs, signal } = request;
  const { roster, botPool, rules, log } = deps;
  const { bot: id, iterations, time_ms } = room.seats[seat] as SeatRow;
  const question = rules.run(room.id, () =>
    botQuestion(room.game, position.match, seat, { seed: makeSecret(), anytime }),
  );
  if (!question) return null;
  const served = roster.servedFor(room.row);
  const bot = roster.bots.get(id as string);
  const inTurn = position.match.active.includes(seat);
  // A bot that this node cannot run, such as one left out at a restart, must not stall its match.
  if (!bot || served.source === null) {
    const declined = !inTurn && (id !== "random" || Math.random() < 0.5);
    return { action: anyAction(deps, room, position, seat), fallback: id === "random" ? null : "load", declined };
  }
  const timeMs = Math.max(1, Math.min(time_ms ?? 0, thinkMs));
  // Matches of bots alone must not keep a person waiting.
  const background = !hasPeople(room);
  // It may wait for a worker for half of its limit.
  const startBy = performance.now() + Math.min(limitMs / 2, background ? Math.max(QUEUE_MS, timeMs) : QUEUE_MS);
  const budget = { timeMs, iterations: iterations ?? undefined, claim: { background, startBy } };
  const decision = await botPool.think({ game: served as LoadedGame, bot, ...question, ...budget, signal });
  const { fallback, detail } = decision;
  if (fallback) log.warn({ match: room.id, bot: id, fallback, reason: detail }, "a bot fell back");
  if (fallback === "error" && detail) deps.rooms.emit("botFailed", detail);
  return decision;
}
