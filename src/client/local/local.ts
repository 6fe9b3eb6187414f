// A client that runs the rules itself. It holds the whole match, and shows it to one viewer at a time.
import {
  type Action,
  advance,
  canUndo,
  type Failure,
  type Game,
  type GameTypes,
  KnockonError,
  legalActions,
  type MatchRecord,
  makeRecord,
  type OptionsOf,
  type Played,
  RESIGN,
  type Result,
  replay,
  type Seat,
  start,
  UNDO,
  unwrap,
} from "knockon";
import { fail } from "../../core/internal.ts";
import type { BotTurns } from "../../host/bot-turns.ts";
import { deadlinesFor } from "../../host/deadlines.ts";
import { firstHosted, type Hosted, isStale, nextHosted, staleMessage } from "../../host/decisions.ts";
import { offeredDrafts } from "../../host/drafts.ts";
import {
  attempt,
  type ClientState,
  INITIAL_STATE,
  type MatchClient,
  NO_DRAFTS,
  NONE,
  occupant,
  timed,
} from "../client.ts";
import { noted, updateFor } from "../history.ts";
import { randomText } from "../online/outbox.ts";
import { makeStore } from "../store.ts";
import { localBots, type Think } from "./bots.ts";
import { startTimer } from "./timer.ts";

/** A person, or a bot if it names one. */
export interface LocalSeat {
  readonly name?: string;
  readonly bot?: string;
}

export interface LocalOptions<G extends Game = Game> {
  readonly seats: readonly LocalSeat[];
  readonly options?: OptionsOf<G>;
  /** By default 128 random bits. */
  readonly seed?: string;
  /** A match to go on with. Its seed and options are used. */
  readonly record?: MatchRecord;
  /** Called with the record at the start and after each action, to keep it for a reload. */
  save?(record: MatchRecord): void;
  readonly think?: Think<G>;
}

const randomSeed = (): string => `${randomText()}-${randomText()}`;

/** A match with no server. Throws a `KnockonError` if the seats, the options or the record do not fit the game. */
export function playLocally<G extends Game>(game: G, given: LocalOptions<NoInfer<G>>): MatchClient<G> {
  const ids = given.seats.map(({ bot }) => bot ?? null);
  const people = ids.flatMap((bot, seat) => (bot ? [] : [seat]));
  if (people.length < ids.length && !given.think)
    throw new KnockonError("no-think", "Local play with bots needs a think function.");
  /** Whether the screen is shared by people who have secrets from each other. */
  const hasSecrets = people.length > 1 && !!(game.view || game.viewEvent);
  const store = makeStore<ClientState>({ ...INITIAL_STATE, seats: given.seats.map(occupant) });
  const host = {
    position: () => position,
    submit: async (seat: Seat, action: Action, version: number, fallback: string | null) =>
      unwrap(takeAction(seat, action, version, fallback)),
    isActionError: (error: unknown) => error instanceof KnockonError && error.code !== "stale" && !isClosed(),
    failed(error: unknown): void {
      const { code = "rule-error", message, cause } = error as Failure;
      const result = fail(code, message, cause);
      if (!result.ok && code !== "stale" && !isClosed()) store.set({ error: result.error });
    },
  };
  let bots: BotTurns | undefined;
  let clearTimer = (): void => {};
  let record: MatchRecord;
  let position: Hosted;
  let played: Played[];
  let listed: { history: unknown; actions: readonly Action[] } | undefined;
  /** The last version that each seat had on the screen, so that it can be shown what it has missed. */
  let seenBy: number[];

  const emptyRecord = (seed: string, options: unknown): MatchRecord =>
    makeRecord(game, { seats: ids.length, seed, options }, []);
  const nextPerson = ({ match }: Hosted): Seat | undefined => match.active.find((seat) => people.includes(seat));
  const isClosed = (): boolean => store.get().connection === "closed";

  /** With no secrets the screen passes on by itself, so undo is for whichever person acted last. */
  function undoingSeat(after: Hosted, viewer: Seat | null): Seat | null {
    const last = after.past?.[0]?.seat;
    return !hasSecrets && last !== undefined && people.includes(last) ? last : viewer;
  }

  function viewerState(after: Hosted, seat: Seat | null): Partial<ClientState> {
    const undoes = undoingSeat(after, seat);
    return {
      seat,
      status: after.match.outcome ? "over" : "playing",
      canUndo: undoes !== null && canUndo(game, after, undoes),
      deadlines: timed(deadlinesFor(game, after, seat, Date.now())),
      handover: hasSecrets && !after.match.active.includes(seat as Seat) ? (nextPerson(after) ?? null) : null,
    };
  }

  function showTo(seat: Seat | null): void {
    const history = played.map((list, version) =>
      updateFor(game, list, version, seat, record.actions[version - 1]?.fallback),
    );
    const last = history.length - 1;
    const seen = seat === null && people.length > 0 ? last : seenBy[seat ?? 0];
    if (seat !== null) seenBy[seat] = last;
    store.set({ ...viewerState(position, seat), history, seen });
    setTimer();
  }

  function begin(from: MatchRecord): void {
    const { match, past = [], history } = unwrap(replay(game, from));
    if (from.seats !== ids.length)
      throw new KnockonError("bad-seats", `The record has ${from.seats} seats, and ${ids.length} were given.`);
    // A record has no times, so a question that is open gets its whole time again.
    position = { ...firstHosted(game, match, from.seed, Date.now()), version: from.actions.length, past };
    [record, played] = [from, [...history]];
    seenBy = ids.map(() => from.actions.length || -1);
    bots?.stop();
    bots = isClosed() ? undefined : localBots(game, ids, given.think as Think, host);
    showTo(hasSecrets ? null : (nextPerson(position) ?? people[0] ?? null));
    promptBotsAndSave();
  }

  /** With no secrets the screen passes to the next person, but another seat's action takes it from nobody who is active. */
  function nextViewer(after: Hosted, viewer: Seat | null): Seat | null {
    const keeps = after.last?.seat !== viewer && after.match.active.includes(viewer as Seat);
    return hasSecrets || keeps ? viewer : (nextPerson(after) ?? viewer);
  }

  function takeAction(
    seat: Seat | null,
    action: Action,
    version = position.version,
    fallback: string | null = null,
  ): Result<null> {
    if (isClosed()) return fail("closed", "The client has been closed.");
    if (seat === null) return fail("no-seat", "A spectator cannot act.");
    if (isStale(game, position, seat, action?.type, version)) return fail("stale", staleMessage(position, version));
    return attempt(() => {
      const advanced = unwrap(advance(game, position, seat, action));
      const taken = advanced.steps[0].action as Action;
      const after = nextHosted(game, position, advanced, { seat, action: taken, at: Date.now(), fallback });
      const { history, seat: before, seats } = store.get();
      const viewer = nextViewer(after, before);
      // Nothing is kept until the views, which may throw, have been made.
      const update = updateFor(game, advanced, history.length, viewer, fallback);
      const change = { ...viewerState(after, viewer), history: [...history, update], error: null };
      record = { ...record, actions: [...record.actions, { seat, ...taken, ...noted(fallback) }] };
      position = after;
      played.push(advanced);
      if (viewer !== null) seenBy[viewer] = update.version;
      store.set({
        ...change,
        seats: seats[seat].fallback === fallback ? seats : seats.with(seat, { ...seats[seat], fallback }),
      });
      setTimer();
      promptBotsAndSave();
    });
  }

  function setTimer(): void {
    clearTimer();
    // On a shared screen, an answer that came before its seat had the device would show that there was no choice.
    const isAnsweredFor = (seat: Seat): boolean => people.includes(seat) && (!hasSecrets || seat === store.get().seat);
    if (!isClosed()) clearTimer = startTimer(game, host, isAnsweredFor);
  }

  /** A failure to save is reported in `error`, and does not take the action back. */
  function promptBotsAndSave(): void {
    bots?.sync();
    try {
      given.save?.(record);
    } catch (error) {
      host.failed(new KnockonError("not-saved", "The match could not be saved.", error));
    }
  }

  // For a new match, `start` gives a clearer error about the seats or the options than `replay` would.
  if (!given.record) unwrap(start<GameTypes>(game, emptyRecord("", given.options)));
  begin(given.record ?? emptyRecord(given.seed ?? randomSeed(), given.options));
  const client: MatchClient = {
    kind: "local",
    game,
    get: store.get,
    subscribe: store.subscribe,
    legalActions() {
      const { seat, history } = store.get();
      if (seat === null || isClosed()) return NONE;
      if (listed?.history !== history) listed = { history, actions: legalActions(game, position.match, seat) };
      return listed.actions;
    },
    async walk(type, answers) {
      const { seat } = store.get();
      if (seat !== null && !isClosed()) return offeredDrafts(game, position, seat, { type, answers });
      return type === undefined ? NO_DRAFTS : fail(isClosed() ? "closed" : "no-seat", "The viewer cannot act.");
    },
    submit: async (action) => takeAction(store.get().seat, action),
    submitAt: async (version, action) => takeAction(store.get().seat, action, version),
    undo: async () => takeAction(undoingSeat(position, store.get().seat), UNDO),
    resign: async () => takeAction(store.get().seat, RESIGN),
    say: async () => fail("unsupported", "A local match has no chat."),
    rematch: async () => attempt(() => begin(emptyRecord(randomSeed(), record.options))),
    viewAs: (seat) =>
      seat === null || people.includes(seat)
        ? attempt(() => showTo(seat))
        : fail("bad-seat", `Seat ${seat} is not a person's.`),
    record: async () => ({ ok: true, value: record }),
    close() {
      bots?.stop();
      clearTimer();
      store.set({ connection: "closed", canUndo: false });
    },
  };
  return client as MatchClient<G>;
}
