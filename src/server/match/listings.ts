// Answers a seat's requests for what it may do: the next decision of an action, or a list of whole actions.

import { setTimeout as sleep } from "node:timers/promises";
import type { Action, Seat } from "knockon";
import { checkJson, listUpTo } from "../../core/internal.ts";
import { offeredDrafts } from "../../host/drafts.ts";
import type { DraftsAnswer, Walk } from "../../protocol/messages.ts";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import type { RuleGuard } from "../guard/rule-guard.ts";
import { inSpareTime } from "../loop.ts";
import type { Position } from "./position.ts";
import type { RoomSnapshot } from "./room.ts";

/** Work that takes longer than this is followed by a pause of `PAUSE_FACTOR` times its length. */
const SLOW_MS = 20;
const PAUSE_FACTOR = 4;

/** How many of the slow answers are kept for whoever asks again. */
const MAX_CACHED = 8;
const MAX_SLOW_MATCHES = 1000;

interface Listing {
  readonly legalActions: Action[];
  readonly legalCount: number;
}

type Deps = Pick<NodeContext, "limits"> & { rules: RuleGuard };

/** A plain `choices` may list a million actions, so matches whose answers are slow share a fifth of the thread's time. */
export class Listings {
  private readonly deps: Deps;
  private pausedUntil = 0;
  private cached: { position: Position; request: string; answer: unknown }[] = [];
  /** The matches that have had a slow answer, oldest first. Only they wait for the pause. */
  private readonly slowMatches = new Set<string>();

  constructor(deps: Deps) {
    this.deps = deps;
  }

  async list({ id, game, position }: RoomSnapshot, seat: Seat | null): Promise<Listing> {
    if (seat === null || !position) return { legalActions: [], legalCount: 0 };
    const { maxLegalActions, maxAnswerBytes } = this.deps.limits;
    const list = (): Listing => {
      // The inputs are only turned into text, so they need no copying.
      const { actions, count } = listUpTo(game, position.match, seat, maxLegalActions, undefined, false);
      let legalActions = actions;
      let text = JSON.stringify(actions);
      // The check is slow on a long list. What JSON cannot hold, such as Infinity or a Map, comes out as one of these.
      if (/null|{}/.test(text)) checkJson(actions, "legalActions");
      while (legalActions.length > 0 && Buffer.byteLength(text) > maxAnswerBytes) {
        legalActions = legalActions.slice(0, legalActions.length >> 1);
        text = JSON.stringify(legalActions);
      }
      return { legalActions, legalCount: count };
    };
    return inSpareTime(`list ${id} ${seat}`, () => this.rationed(id, position, ["list", seat], list));
  }

  async walk({ id, game, position }: RoomSnapshot, seat: Seat, walk: Walk): Promise<DraftsAnswer> {
    if (!position) return refuse("not-started", "The match starts when its seats are full.");
    const { rules, limits } = this.deps;
    const result = await this.rationed(id, position, ["walk", seat, walk.type, walk.answers], () => {
      const drafts = offeredDrafts(game, position, seat, walk);
      if (drafts.ok) checkJson(drafts.value, "drafts");
      return drafts;
    });
    const drafts = rules.unwrap(id, result);
    if (Buffer.byteLength(JSON.stringify(drafts)) > limits.maxAnswerBytes)
      refuse("too-large", "That decision has too many options to be sent.");
    return { version: position.version, drafts };
  }

  private async rationed<T>(id: string, position: Position, asked: readonly unknown[], work: () => T): Promise<T> {
    const request = JSON.stringify(asked);
    // A slow list is no reason to hold up the same match's decisions.
    const key = `${id} ${asked[0]}`;
    for (;;) {
      const known = this.cached.find((entry) => entry.position === position && entry.request === request);
      if (known) return known.answer as T;
      if (!this.slowMatches.has(key) || performance.now() >= this.pausedUntil) break;
      await sleep(this.pausedUntil - performance.now());
    }
    const began = performance.now();
    const answer = this.deps.rules.run(id, work);
    const took = performance.now() - began;
    if (took <= SLOW_MS) return answer;
    this.pausedUntil = Math.max(this.pausedUntil, performance.now()) + PAUSE_FACTOR * took;
    this.cached = [{ position, request, answer }, ...this.cached.slice(0, MAX_CACHED - 1)];
    this.slowMatches.add(key);
    const [oldest] = this.slowMatches;
    if (this.slowMatches.size > MAX_SLOW_MATCHES) this.slowMatches.delete(oldest);
    return answer;
  }
}
