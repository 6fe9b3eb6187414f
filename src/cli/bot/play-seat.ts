// Plays one seat of an online match with the bot driver that the server and local play use. It has only what the seat
// is sent, so it follows the decisions from the client's history.

import { randomUUID } from "node:crypto";
import {
  type Action,
  canSample,
  createRandom,
  KnockonError,
  type Outcome,
  type Seat,
  type Situation,
  unwrap,
} from "knockon";
import type { Clock, LoadedBot, LoadedGame } from "knockon/bots/node";
import type { MatchClient, Update } from "knockon/client";
import { equal, isAnytime, sampleMatch, traitsOf } from "../../core/internal.ts";
import { type BotAnswer, type BotRequest, botShare, botTurns, WAIT } from "../../host/bot-turns.ts";
import { type Decisions, nextDecisions } from "../../host/decisions.ts";
import { draftsFor } from "../../host/drafts.ts";
import { showProgress, warn } from "../output.ts";

interface Thinker {
  readonly clock: Clock;
  readonly game: LoadedGame;
  readonly bot: LoadedBot;
}

interface Budget {
  readonly time: number;
  readonly minTime: number;
  readonly iterations?: number;
}

interface Summary {
  readonly outcome: Outcome;
  readonly actions: number;
  readonly fallbacks: number;
}

type Position = Decisions<Situation>;

/** The time that is kept back from the match's clock, for the action to reach the server. */
const TRAVEL_MS = 200;

/** Refusals after which there is simply a new decision to make, or none. */
const TRANSIENT = ["stale", "time-up", "not-active", "match-over", "unconfirmed", "rate-limited"];

export function playSeat(
  given: MatchClient,
  seat: Seat,
  { clock, ...players }: Thinker,
  budget: Budget,
): Promise<Summary> {
  const client = given as Required<MatchClient>;
  const { game } = players.game;
  const { forms, anytime: hasAnytime } = traitsOf(game);
  const counts = { actions: 0, fallbacks: 0 };
  let position: Position;
  let seen: Update | undefined;

  function follow(before: Position | null, { version, situation, steps }: Update): Position {
    const { seat: actor, action } = steps[0] ?? {};
    // Another seat's action may be hidden. One that was taken out of turn can only be an `anytime` action.
    const type = action?.type ?? "";
    const anytime = isAnytime(game, type) || !before?.match.active.includes(actor as Seat);
    const taken = actor === undefined ? null : { seat: actor, type, anytime };
    const { choice } = situation;
    const deadline = client.get().deadlines?.find((one) => one.seat === seat);
    return nextDecisions(before, { version, match: situation }, taken, (asked, aside) => {
      if (choice?.seat !== asked) return null;
      const known = before?.decisions[asked].question;
      if (known && actor !== asked) return known;
      const withinMs = asked === seat ? deadline?.leftMs : undefined;
      return { serial: version, type: choice.type, askedAt: deadline?.since ?? Date.now(), aside, withinMs };
    });
  }

  /** The list may come from the server a moment after the turn does. It is empty if the match moves on first. */
  function listed(version: number): Promise<readonly Action[]> {
    return new Promise((resolve) => {
      const check = (): void => {
        const legal = client.get().history.at(-1)?.version === version ? client.legalActions() : null;
        if (legal?.length === 0) return;
        unsubscribe();
        resolve(legal ?? []);
      };
      const unsubscribe = client.subscribe(check);
      check();
    });
  }

  /** What the bot may choose from: types of action that its worker can find for itself, or else the server's list. */
  async function optionsAt(
    { version, match }: Position,
    anytime: boolean,
  ): Promise<{ types?: string[]; legal?: Action[] } | null> {
    const wanted = ({ type }: { type: string }): boolean => anytime || !isAnytime(game, type);
    if (forms || hasAnytime) {
      const drafts = unwrap(await client.walk()).filter(wanted);
      if (drafts.length === 0) return null;
      const sampled =
        game.view && canSample(game)
          ? draftsFor(game, sampleMatch(game, match, createRandom(randomUUID())), seat, {})
          : null;
      // A form may show what the view does not, and a sample then has other decisions.
      if (!game.view || (sampled?.ok && equal(drafts, sampled.value.filter(wanted))))
        return { types: drafts.map(({ type }) => type) };
    } else if (!game.view) return {};
    const legal = (await listed(version)).filter(wanted);
    return legal.length > 0 ? { legal } : null;
  }

  async function think({
    position: at,
    anytime,
    limitMs,
    thinkMs,
    signal,
  }: BotRequest<Position>): Promise<BotAnswer | null> {
    const options = await optionsAt(at, anytime);
    // With nothing to choose from, the match has moved on, or the server is about to give the one answer itself.
    if (!options) return anytime ? WAIT : null;
    const timeMs = Math.max(1, Math.floor(Math.min(budget.time, thinkMs)));
    // A quick answer to a question with one answer would show that the bot had no choice.
    const forced = game.view && at.match.choice?.seat === seat && options.legal?.length === 1 && !budget.iterations;
    const minMs = Math.min(Math.max(budget.minTime, forced ? timeMs : 0), limitMs);
    const question = { ...options, situation: at.match, seed: randomUUID() };
    const decision = await clock.think({
      ...players,
      ...question,
      timeMs,
      minMs,
      iterations: budget.iterations,
      signal,
    });
    if (decision.fallback) {
      counts.fallbacks++;
      warn(`The bot fell back (${decision.fallback}). ${decision.detail ?? ""}`);
    }
    return decision;
  }

  return new Promise((resolve, reject) => {
    const turns = botTurns<Position>(game, {
      position: () => position,
      async submit(_seat, action, version) {
        unwrap(await client.submitAt(version, action));
        counts.actions++;
      },
      isActionError: (error) => ["illegal-action", "rule-error"].includes((error as KnockonError).code),
      isBot: (other) => other === seat,
      hasPeople: () => client.get().seats.some(({ bot }, other) => !bot && other !== seat),
      limitMs() {
        const { clocks, info } = client.get();
        const own = clocks?.[seat];
        if (!own || own.since === null) return Number.POSITIVE_INFINITY;
        return botShare(info?.clock, own.leftMs - (Date.now() - own.since) - TRAVEL_MS);
      },
      think,
      async randomAction({ version }) {
        const legal = await listed(version);
        if (legal.length === 0) throw new KnockonError("stale", "The match has moved on.");
        return createRandom(randomUUID()).pick([...legal]);
      },
      failed(error) {
        if (TRANSIENT.includes((error as KnockonError).code)) setTimeout(turns.sync, TRAVEL_MS);
        else reject(error);
      },
    });

    client.subscribe(() => {
      const { history, error, connection, status, pending } = client.get();
      if (error) reject(new KnockonError(error.code, error.message));
      if (connection === "closed") turns.stop();
      showProgress(`${connection}, ${status}, ${counts.actions} actions`);
      if (history.length === 0) return;
      // After a fresh welcome `seen` is not in the history, which is then followed from its start.
      const next = seen ? history.lastIndexOf(seen) + 1 : 0;
      for (let i = next; i < history.length; i++) position = follow(i === 0 ? null : position, history[i]);
      seen = history.at(-1);
      if (pending) return;
      const { outcome } = position.match;
      // The action that ended the match is counted once its promise has settled.
      if (outcome) setImmediate(() => resolve({ outcome, ...counts }));
      turns.sync();
    });
  });
}
