// The actions that the server takes for a seat: a bot's, and the one that follows when time runs out.

import { setTimeout as sleep } from "node:timers/promises";
import { type Action, createRandom, legalActions, RESIGN, type Seat, simulate, situationFor } from "knockon";
import type { LoadedGame } from "knockon/bots/node";
import { botShare } from "../../protocol/decisions.ts";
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

/** How many other actions are tried when a rule throws on the one that was chosen. */
const OTHER_TRIES = 5;

/** How long a bot should wait for a worker at most. The bots ahead of it think for less to keep to that. */
const QUEUE_MS = 1000;

/** A seat's pending decision. */
interface Turn {
  readonly room: Room;
  readonly position: Position;
  readonly seat: Seat;
}

/** An action, and why it is a fallback if it is one. */
type Choice = [action: Action, fallback: string | null];

function randomAction(deps: TurnDeps, { room: { game, id }, position, seat }: Turn): Action {
  return deps.rules.run(id, () => simulate(game, position.match).randomAction(createRandom(makeSecret()), seat));
}

/** Submits the first of `actions` on which no rule throws. */
async function submitAny(deps: TurnDeps, turn: Turn, by: "bot" | "clock", actions: Iterable<Choice>): Promise<void> {
  const { room, position, seat } = turn;
  let failure: unknown;
  for (const [action, fallback] of actions) {
    try {
      return void (await submit(deps, room, { by, seat, fallback }, { version: position.version, action }));
    } catch (error) {
      if (!isRefusal(error, "rule-error")) throw error;
      failure = error;
    }
  }
  throw failure;
}

/** Does what the match's clock says for a seat whose time is up. */
export function timeOut(deps: TurnDeps, turn: Turn): Promise<void> {
  function* actions(): Generator<Choice> {
    // If one of the server's own bots is late, the server is to blame, so the bot never resigns for it.
    const { rule, seats } = turn.room;
    const tries = rule?.onTimeout === "random" || seats[turn.seat]?.bot ? OTHER_TRIES : 0;
    for (let i = 0; i < tries; i++) yield [randomAction(deps, turn), "timeout"];
    yield [RESIGN, "timeout"];
  }
  return submitAny(deps, turn, "clock", actions());
}

/** Has a seat's bot think, and submits its action as a person would. */
export async function playBot(deps: TurnDeps, turn: Turn, signal: AbortSignal): Promise<void> {
  const { room, position, seat } = turn;
  const began = performance.now();
  const row = room.seats[seat] as SeatRow;
  const left = timeLeft(position, Date.now())?.[seat] ?? Number.POSITIVE_INFINITY;
  const most = Math.min(deps.limits.maxBotMs, botShare(room.rule, left));
  const chosen = await choose(deps, turn, most, signal);
  const earliest = began + Math.min(row.min_ms ?? 0, most);
  // A timer may fire a fraction of a millisecond early.
  while (performance.now() < earliest) await sleep(Math.ceil(earliest - performance.now()), null, { signal });
  signal.throwIfAborted();
  if (chosen[1]) deps.metrics.fallbacks.inc({ reason: chosen[1] });
  function* actions(): Generator<Choice> {
    yield chosen;
    for (let i = 0; i < OTHER_TRIES; i++) yield [randomAction(deps, turn), "error"];
  }
  await submitAny(deps, turn, "bot", actions());
}

/** `most` is the longest that the bot may think. It may wait half as long for a worker. */
async function choose(deps: TurnDeps, turn: Turn, most: number, signal: AbortSignal): Promise<Choice> {
  const { room, position, seat } = turn;
  const { bot: id, iterations, time_ms } = room.seats[seat] as SeatRow;
  const timeMs = Math.max(1, Math.min(time_ms ?? 0, most));
  const { roster, botPool, log } = deps;
  const { game } = room;
  const { match } = position;
  const served = roster.servedFor(room.row);
  const bot = roster.bots.get(id as string);
  // Matches of bots alone must not keep a person waiting.
  const background = !room.seats.some((row, other) => row?.token_hash && !match.eliminated.includes(other));
  // A bot that this node cannot run, such as one left out at a restart, must not stall its match.
  if (!bot || served.source === null) {
    await sleep(0);
    return [randomAction(deps, turn), id === "random" ? null : "load"];
  }
  const question = deps.rules.run(room.id, () => ({
    situation: situationFor(game, match, seat),
    // Without secrets the worker can list them itself, and there may be a million.
    legal: game.view && legalActions(game, match, seat),
  }));
  const budget = { timeMs, iterations: iterations ?? undefined };
  const request = { game: served as LoadedGame, bot, ...question, ...budget, seed: makeSecret(), signal };
  const startBy = performance.now() + Math.min(most / 2, background ? Math.max(QUEUE_MS, timeMs) : QUEUE_MS);
  const { action, fallback, detail } = await botPool.think({ ...request, claim: { background, startBy } });
  if (fallback) log.warn({ match: room.id, bot: id, fallback, reason: detail }, "a bot fell back");
  return [action, fallback];
}
