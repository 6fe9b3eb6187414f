// Decides when each bot of one match thinks, in turn and out of turn, and submits what it chooses.
// A bot in turn thinks once for each decision. One out of turn is asked after every action, within a quota.
// With a person at the table, bots leave time to react to an `anytime` action.

import { type Action, type Failure, type Game, RESIGN, type Seat } from "knockon";
import { anytimeQuota } from "knockon/bots";
import { isAnytime, traitsOf } from "../core/internal.ts";
import type { ClockRule } from "../protocol/messages.ts";
import { deadlineAt } from "./deadlines.ts";
import type { Decisions } from "./decisions.ts";
import { type Candidate, type Host, randomCandidates, submitFirst } from "./host.ts";
import { sleep } from "./sleep.ts";

export interface BotRequest<P> {
  readonly seat: Seat;
  readonly position: P;
  /** Whether the bot may take `anytime` actions. */
  readonly anytime: boolean;
  /** The most that the decision may take, with any least time that the bot has. */
  readonly limitMs: number;
  /** The most of that to spend on thinking. */
  readonly thinkMs: number;
  readonly signal: AbortSignal;
}

export interface BotAnswer {
  readonly action: Action;
  readonly fallback?: string | null | undefined;
  readonly declined?: boolean | undefined;
}

/** What `think` gives to leave a decision alone until the match moves on. */
export const WAIT: BotAnswer = { action: { type: "", input: null }, declined: true };

export interface BotHost<P extends Decisions> extends Host<P> {
  isBot(seat: Seat): boolean;
  hasPeople(): boolean;
  /** The most that a seat's bot may spend on one action, by the match's clock. */
  limitMs(seat: Seat): number;
  /** Null if the seat has nothing that a bot could do. */
  think(request: BotRequest<P>): Promise<BotAnswer | null>;
  randomAction(position: P, seat: Seat): Action | Promise<Action>;
  /** Whether a bot in turn resigns, once it has found no action and no random one has been found for it. */
  resigns?(position: P, seat: Seat): boolean;
  /** A bot in turn could not act. It tries again at the next `sync`. */
  failed(error: unknown): void;
}

export interface BotTurns {
  /** Starts and stops bots to suit the host's position. It may be called at any time. */
  sync(): void;
  isThinking(): boolean;
  /** Stops every bot for good. */
  stop(): void;
}

/** The most that a bot may spend on one action, of the time that its seat has left. A bank has to last the match. */
export const botShare = (rule: ClockRule | null | undefined, leftMs: number): number =>
  leftMs / (rule?.moveMs ? 2 : 20);

/** Most chances to act out of turn are declined, so they get little of a worker's time. */
const OUT_OF_TURN_MS = 250;

/** After an `anytime` action, people get this long to react before a bot is asked out of turn. */
const REACTION_MS = 1500;

/** A bot in turn waits for twice `REACTION_MS`, so that the others can act, but at most this many times its thinking time. */
const MOST_SLOWDOWN = 4;

export function botTurns<P extends Decisions>(game: Game, host: BotHost<P>): BotTurns {
  const hasAnytime = traitsOf(game).anytime;
  /** For each bot that is at work: what it was started for. */
  const tasks = new Map<Seat, { readonly key: string; readonly control: AbortController }>();
  /** The bots that are still thinking out of turn. They are left to finish, since stopping one would kill its worker. */
  const finishing = new Set<Seat>();
  /** About how long each bot takes over a real decision. */
  const usualMs = new Map<Seat, number>();
  const stopped = new AbortController();
  let quota = anytimeQuota(game);
  let seen: Decisions | null = null;
  let changedAt = 0;

  function note(position: P): void {
    const { version, match, last } = position;
    if (version === seen?.version) return;
    if (version - 1 !== seen?.version || match.turn !== seen.match.turn || !last) quota = anytimeQuota(game);
    // An answer to a question that an `anytime` action asked does not advance the match, so it renews no quota.
    else if (!last.aside || isAnytime(game, last.type)) quota.note(last.seat, { type: last.type, input: null });
    seen = position;
    changedAt = performance.now();
  }

  /** Names what a seat's bot should be working on, or null for nothing. */
  function keyFor({ version, match, decisions }: P, seat: Seat): string | null {
    if (!host.isBot(seat)) return null;
    if (match.active.includes(seat)) return `decision ${decisions[seat].since}`;
    const mayAct = hasAnytime && !match.outcome && !match.eliminated.includes(seat) && quota.allows(seat);
    return mayAct ? `version ${version}` : null;
  }

  function sync(): void {
    if (stopped.signal.aborted) return;
    const position = host.position();
    note(position);
    const { seats, active } = position.match;
    // From a random seat, so that among equally fast bots none is always first.
    const first = Math.floor(Math.random() * seats);
    for (let i = 0; i < seats; i++) {
      const seat = (first + i) % seats;
      const key = keyFor(position, seat);
      if (key === (tasks.get(seat)?.key ?? null)) continue;
      tasks.get(seat)?.control.abort();
      tasks.delete(seat);
      if (key !== null && (active.includes(seat) || !finishing.has(seat))) void run(seat, key, active.includes(seat));
    }
  }

  async function run(seat: Seat, key: string, inTurn: boolean): Promise<void> {
    const task = { key, control: new AbortController() };
    const { signal } = task.control;
    const { version } = host.position();
    tasks.set(seat, task);
    try {
      await (inTurn ? playInTurn(seat, signal) : playOutOfTurn(seat, signal));
    } catch (error) {
      if (inTurn && !signal.aborted && host.position().version === version) host.failed(error);
    }
    // Once it has declined, or failed to act, it is asked again only after the next action.
    if (!inTurn && !signal.aborted && host.position().version === version) quota.declined(seat);
    if (tasks.get(seat) === task) tasks.delete(seat);
    if (host.position().version !== version) sync();
  }

  function request(seat: Seat, signal: AbortSignal, anytime: boolean, thinkMs: number): BotRequest<P> {
    const position = host.position();
    const limitMs = Math.max(1, Math.min(host.limitMs(seat), (deadlineAt(position, seat) - Date.now()) / 2));
    return { seat, position, anytime, limitMs, thinkMs: Math.min(limitMs, thinkMs), signal };
  }

  async function playInTurn(seat: Seat, signal: AbortSignal): Promise<void> {
    // The last action is shown first. Bots that answer at once would otherwise play a whole match before that.
    await sleep(0, signal);
    const began = performance.now();
    const asked = request(seat, signal, quota.allows(seat), Number.POSITIVE_INFINITY);
    // A seat that is waited for may have nothing but `anytime` actions.
    const answer = (await host.think(asked)) ?? (asked.anytime ? null : await host.think({ ...asked, anytime: true }));
    if (answer === WAIT) return;
    const { position, limitMs } = asked;
    const tookMs = performance.now() - began;
    let waitMs = 0;
    if (position.decisions[seat].question?.autoMs === undefined) {
      usualMs.set(seat, Math.max(tookMs, 0.8 * (usualMs.get(seat) ?? 0)));
    } else {
      // A quick answer would tell the people that the bot had no choice.
      waitMs = (usualMs.get(seat) ?? REACTION_MS) - tookMs;
    }
    if (host.position().last?.aside)
      waitMs = Math.max(waitMs, Math.min(changedAt + 2 * REACTION_MS - performance.now(), MOST_SLOWDOWN * tookMs));
    if (waitMs >= 1 && host.hasPeople()) await sleep(Math.min(waitMs, limitMs - tookMs), signal);
    signal.throwIfAborted();
    const own: Candidate[] = answer ? [[() => answer.action, answer.fallback ?? null]] : [];
    const others = randomCandidates(() => host.randomAction(position, seat), reasonFor);
    if (!answer && host.resigns?.(position, seat)) others.push([() => RESIGN, "no-input"]);
    try {
      await submitFirst(host, seat, position.version, [...own, ...others]);
    } finally {
      // If it has lost a race with an `anytime` action, it plays its turn next, or others could hold it up for ever.
      if (!signal.aborted && host.position().last?.seat !== seat) quota.declined(seat);
    }
  }

  async function playOutOfTurn(seat: Seat, signal: AbortSignal): Promise<void> {
    // The bots in turn get the workers first.
    await sleep(host.position().last?.aside && host.hasPeople() ? REACTION_MS : 2, signal);
    const asked = request(seat, stopped.signal, true, OUT_OF_TURN_MS);
    finishing.add(seat);
    const answer = await host.think(asked).finally(() => finishing.delete(seat));
    if (answer && !answer.declined && !signal.aborted)
      await host.submit(seat, answer.action, asked.position.version, answer.fallback ?? null);
  }

  return {
    sync,
    isThinking: () => tasks.size > 0,
    stop() {
      stopped.abort();
      for (const { control } of tasks.values()) control.abort();
      tasks.clear();
    },
  };
}

/** Why a random action is taken for a bot, given what was wrong with its own. */
const reasonFor = (failure: unknown): string => (/-action$/.test((failure as Failure)?.code) ? "illegal" : "error");
