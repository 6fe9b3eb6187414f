import { setTimeout as sleep } from "node:timers/promises";
import { type Action, createRandom, legalActions, RESIGN, type Seat, simulate, situationFor } from "knockon";
import type { LoadedGame } from "knockon/bots/node";
import { isRefusal } from "../errors.ts";
import { type Progress, timeLeft } from "../match/progress.ts";
import type { Room } from "../match/room.ts";
import { guarded } from "../match/rules.ts";
import { submit } from "../match/submit.ts";
import type { Services } from "../services.ts";
import type { SeatRow } from "../store/schema.ts";
import { makeSecret } from "../tokens.ts";

/** How many other actions are tried when a rule throws on the one that was chosen. */
const OTHER_TRIES = 5;

/** The share of its clock that a bot may spend on one action. */
const SHARE = { move: 1 / 2, bank: 1 / 20 };

function randomAction(services: Services, { game, id }: Room, { match }: Progress, seat: Seat): Action {
  return guarded(services, id, () => simulate(game, match).randomAction(createRandom(makeSecret()), seat));
}

/** Submits the first of `actions` on which no rule throws. */
async function submitAny(
  services: Services,
  room: Room,
  { by, seat, version }: { by: "bot" | "clock"; seat: Seat; version: number },
  actions: Iterable<[action: Action, fallback: string | null]>,
): Promise<void> {
  let failure: unknown;
  for (const [action, fallback] of actions) {
    try {
      return void (await submit(services, room, { by, seat, fallback }, { version, action }));
    } catch (error) {
      if (!isRefusal(error, "rule-error")) throw error;
      failure = error;
    }
  }
  throw failure;
}

/** Does what the match's clock says for a seat whose time is up. */
export function timeOut(services: Services, room: Room, progress: Progress, seat: Seat): Promise<void> {
  function* actions(): Generator<[Action, string]> {
    const tries = room.rule?.onTimeout === "random" ? OTHER_TRIES : 0;
    for (let i = 0; i < tries; i++) yield [randomAction(services, room, progress, seat), "timeout"];
    yield [RESIGN, "timeout"];
  }
  return submitAny(services, room, { by: "clock", seat, version: progress.version }, actions());
}

/** Has a seat's bot think, and submits its action as a person would. */
export async function playBot(
  services: Services,
  room: Room,
  progress: Progress,
  seat: Seat,
  signal: AbortSignal,
): Promise<void> {
  const began = performance.now();
  const row = room.seats[seat] as SeatRow;
  const left = timeLeft(progress, Date.now())?.[seat] ?? Number.POSITIVE_INFINITY;
  const most = Math.min(services.limits.maxBotMs, left * SHARE[room.rule?.moveMs ? "move" : "bank"]);
  const chosen = await choose(services, room, progress, row, Math.max(1, Math.min(row.time_ms ?? 0, most)), signal);
  const earliest = began + Math.min(row.min_ms ?? 0, most);
  // A timer may fire a fraction of a millisecond early.
  while (performance.now() < earliest) await sleep(Math.ceil(earliest - performance.now()), null, { signal });
  signal.throwIfAborted();
  if (chosen[1]) services.metrics.fallbacks.inc({ reason: chosen[1] });
  function* actions(): Generator<[Action, string | null]> {
    yield chosen;
    for (let i = 0; i < OTHER_TRIES; i++) yield [randomAction(services, room, progress, seat), "error"];
  }
  await submitAny(services, room, { by: "bot", seat, version: progress.version }, actions());
}

async function choose(
  services: Services,
  room: Room,
  progress: Progress,
  { seat, bot: id, iterations }: SeatRow,
  timeMs: number,
  signal: AbortSignal,
): Promise<[Action, string | null]> {
  const { roster, thinkers, log } = services;
  const { game } = room;
  const { match } = progress;
  const served = roster.need(game.id);
  const bot = roster.bots.get(id as string);
  const withPeople = room.seats.some((row, other) => row?.token_hash && !match.eliminated.includes(other));
  return thinkers.use(withPeople ? "people" : "bots", signal, async (clock) => {
    // A bot that this node cannot run, such as one left out at a restart, must not stall its match.
    if (!bot || served.source === null) {
      await sleep(0);
      return [randomAction(services, room, progress, seat), id === "random" ? null : "load"];
    }
    const question = guarded(services, room.id, () => ({
      situation: situationFor(game, match, seat),
      // Without secrets the worker can list them itself, and there may be a million.
      legal: game.view && legalActions(game, match, seat),
    }));
    const budget = { timeMs, iterations: iterations ?? undefined };
    const players = { game: served as LoadedGame, bot };
    const { action, fallback, detail } = await clock.think({
      ...players,
      ...question,
      ...budget,
      seed: makeSecret(),
      signal,
    });
    if (fallback) log.warn({ match: room.id, bot: id, fallback, reason: detail }, "a bot fell back");
    return [action, fallback];
  });
}
