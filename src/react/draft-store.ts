// The action that the viewer is building, shared by all components under one provider. It keeps each decision so far,
// so that going back needs no request, and walks the same answers again whenever the match moves on.

import type { Failure, Result } from "knockon";
import { type MatchClient, NONE, type Update } from "../client/client.ts";
import { makeStore } from "../client/store.ts";
import { equal, fail } from "../core/internal.ts";
import type { Draft } from "../protocol/messages.ts";

export interface DraftState {
  /** The update for which `offers` holds. */
  readonly at: Update | undefined;
  readonly offers: readonly Draft[];
  /** The draft after no answers, after one, and so on. Empty if nothing is being built. */
  readonly path: readonly Draft[];
  readonly refusal: Failure | null;
  readonly choosing: boolean;
}

export interface DraftStore {
  get(): DraftState;
  /** The store follows the client only while it has a subscriber. */
  subscribe(listener: () => void): () => void;
  choose(type: string, answers?: readonly unknown[]): Promise<Result<Draft>>;
  /** Drops all but the first `length` states of the path. */
  keep(length: number): void;
  refuse(refusal: Failure): void;
}

/** The wait before offers that did not come are asked for again. */
const RETRY_MS = 2000;

export function makeDraftStore(client: MatchClient): DraftStore {
  const store = makeStore<DraftState>({ at: undefined, offers: NONE, path: NONE, refusal: null, choosing: false });
  const newest = (): Update | undefined => client.get().history.at(-1);
  const walk = async (type?: string, answers?: readonly unknown[]): Promise<Result<readonly Draft[]>> =>
    client.walk?.(type, answers) ?? { ok: true, value: NONE };
  let seen: Update | undefined;
  /** Counts the viewer's calls, so that the answer to an earlier one does not overwrite a later one. */
  let calls = 0;
  let subscribers = 0;
  let unsubscribeFromClient = (): void => {};

  /** Extends `known` along `answers`, as far as the rules allow. */
  async function follow(type: string, answers: readonly unknown[], known: readonly Draft[]) {
    const lengths = [...Array(answers.length + 1).keys()].slice(known.length);
    const path = [...known];
    for (const result of await Promise.all(lengths.map((length) => walk(type, answers.slice(0, length))))) {
      if (!result.ok) return { path, error: result.error };
      if (!result.value[0]) return { path, error: { code: "illegal-action", message: "That is not possible now." } };
      path.push(result.value[0]);
    }
    return { path, error: null };
  }

  async function refresh(at: Update | undefined): Promise<void> {
    const old = store.get().path;
    const draft = old.at(-1);
    const [offers, again] = await Promise.all([walk(), draft && follow(draft.type, draft.answers, [])]);
    if (at !== newest()) return;
    if (!offers.ok) {
      if (client.get().connection !== "closed")
        setTimeout(() => subscribers > 0 && at === newest() && refresh(at), RETRY_MS);
      store.set({ refusal: offers.error });
    } else store.set({ at, offers: offers.value, ...(again && store.get().path === old && { path: again.path }) });
  }

  function onChange(): void {
    const [before, now] = [seen, newest()];
    if (now === before) return;
    seen = now;
    const draft = store.get().path.at(-1);
    if (draft && !outlasts(draft, before, now)) keep(0);
    void refresh(now);
  }

  async function choose(type: string, answers: readonly unknown[] = []): Promise<Result<Draft>> {
    const call = ++calls;
    store.set({ choosing: true, refusal: null });
    for (;;) {
      const at = newest();
      const state = store.get();
      const start = state.path[0]?.type === type ? state.path : state.offers.filter((offer) => offer.type === type);
      const isOnTheWay = (draft: Draft): boolean => equal(draft.answers, answers.slice(0, draft.answers.length));
      const { path, error } = await follow(type, answers, state.at === at ? start.filter(isOnTheWay) : []);
      if (call !== calls) return fail("cancelled", "Another choice has replaced this one.");
      if (at !== newest()) continue;
      store.set({ choosing: false, ...(error ? { refusal: error } : { path }) });
      return error ? { ok: false, error } : { ok: true, value: path[answers.length] };
    }
  }

  function keep(length: number): void {
    calls++;
    store.set({ path: store.get().path.slice(0, length), refusal: null, choosing: false });
  }

  return {
    get: store.get,
    subscribe(listener) {
      const unsubscribe = store.subscribe(listener);
      if (subscribers++ === 0) {
        unsubscribeFromClient = client.subscribe(onChange);
        onChange();
      }
      return () => {
        unsubscribe();
        if (--subscribers === 0) unsubscribeFromClient();
      };
    },
    choose,
    keep,
    refuse: (refusal) => store.set({ refusal }),
  };
}

/** Whether a draft is still for the same viewer and, unless it is of an `anytime` action, for the same decision. */
function outlasts({ anytime }: Draft, before: Update | undefined, now: Update | undefined): boolean {
  if (!before || !now || now.version < before.version || now.situation.seat !== before.situation.seat) return false;
  const { seat, turn, phase } = now.situation;
  return anytime || (turn === before.situation.turn && phase === before.situation.phase && now.steps[0]?.seat !== seat);
}
