// Clients that show a fixed history and take no actions.
import { type Game, type MatchRecord, type Result, replay, type Seat, unwrap } from "knockon";
import { checkSeat, fail } from "../core/internal.ts";
import {
  attempt,
  type ClientState,
  INITIAL_STATE,
  type MatchClient,
  NO_DRAFTS,
  NONE,
  type Occupant,
  OK,
  occupant,
  type Update,
} from "./client.ts";
import { updateFor } from "./history.ts";
import { makeStore } from "./store.ts";

export interface ReplayOptions {
  /** Whose view to begin with. By default a spectator's. */
  readonly seat?: Seat | null;
  /** Who sat where. A record does not say. */
  readonly seats?: readonly Occupant[];
}

/** A record, to be watched from any seat. Throws a `KnockonError` if it is damaged or of other rules. */
export function replayRecord<G extends Game>(
  game: G,
  record: MatchRecord,
  options: ReplayOptions = {},
): MatchClient<G> {
  const { history } = unwrap(replay(game, record));
  const historyFor = (seat: Seat | null): Update[] => {
    if (seat !== null) unwrap(checkSeat({ ...history[0].match, outcome: null }, seat) ?? OK);
    return history.map((played, version) =>
      updateFor(game, played, version, seat, record.actions[version - 1]?.fallback),
    );
  };
  return replayClient(game, historyFor, options, { ok: true, value: record }) as MatchClient<G>;
}

/** What one viewer saw of a match, to be watched again. It needs neither the rules nor an end to the match. */
export function replayHistory<G extends Game = Game>(
  history: readonly Update<G>[],
  { game, seats }: { readonly game?: G | null; readonly seats?: readonly Occupant[] } = {},
): MatchClient<G> {
  const own = history[0]?.situation.seat ?? null;
  const historyFor = (seat: Seat | null): readonly Update[] =>
    seat === own ? history : unwrap(fail("bad-seat", "A history has one view only."));
  const record = fail("unsupported", "A history has no record.");
  return replayClient(game ?? null, historyFor, { seat: own, seats }, record) as MatchClient<G>;
}

function replayClient(
  game: Game | null,
  historyFor: (seat: Seat | null) => readonly Update[],
  { seat = null, seats }: ReplayOptions,
  record: Result<MatchRecord>,
): MatchClient {
  const history = historyFor(seat);
  const last = history.at(-1)?.situation;
  const store = makeStore<ClientState>({
    ...INITIAL_STATE,
    status: last?.outcome ? "over" : "playing",
    seat,
    seats: seats ?? Array.from({ length: last?.seats ?? 0 }, (_, i) => occupant({}, i)),
    history,
    seen: history[0]?.version ?? 0,
  });
  const refuse = async (): Promise<Result<never>> => fail("unsupported", "A replay cannot be played in.");
  return {
    kind: "replay",
    game,
    get: store.get,
    subscribe: store.subscribe,
    legalActions: () => NONE,
    walk: async () => NO_DRAFTS,
    submit: refuse,
    submitAt: refuse,
    undo: refuse,
    resign: refuse,
    say: refuse,
    rematch: refuse,
    viewAs: (viewer) => attempt(() => store.set({ seat: viewer, history: historyFor(viewer) })),
    record: async () => record,
    close: () => store.set({ connection: "closed" }),
  };
}
