// A client that runs the rules itself. It holds the whole match, and shows it to one viewer at a time.
import {
  type Action,
  type Advanced,
  advance,
  canUndo,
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
import { attempt, type ClientState, INITIAL_STATE, type MatchClient, NONE, OK, occupant } from "../client.ts";
import { updateFor } from "../history.ts";
import { randomText } from "../online/outbox.ts";
import { makeStore } from "../store.ts";
import { localBots, type Think } from "./bots.ts";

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
  const bots = localBots(game, ids, given.think as Think, (seat, action, fallback) => {
    store.set({ seats: store.get().seats.map((other, i) => (i === seat ? { ...other, fallback } : other)) });
    const result = takeAction(seat, action);
    if (!result.ok) store.set({ error: result.error });
    return result;
  });
  let record: MatchRecord;
  let timeline: Advanced;
  let played: Played[];
  let listed: { history: unknown; actions: readonly Action[] } | undefined;
  /** The last version that each seat had on the screen, so that it can be shown what it has missed. */
  let seenBy: number[];

  const emptyRecord = (seed: string, options: unknown): MatchRecord =>
    makeRecord(game, { seats: ids.length, seed, options }, []);
  const nextPerson = ({ match }: Played): Seat | undefined => match.active.find((seat) => people.includes(seat));
  const isClosed = (): boolean => store.get().connection === "closed";

  /** With no secrets the screen passes on by itself, so undo is for whichever person acted last. */
  function undoingSeat(after: Advanced, viewer: Seat | null): Seat | null {
    const last = after.past?.[0]?.seat;
    return !hasSecrets && last !== undefined && people.includes(last) ? last : viewer;
  }

  function viewerState(after: Advanced, seat: Seat | null): Partial<ClientState> {
    const undoes = undoingSeat(after, seat);
    return {
      seat,
      status: after.match.outcome ? "over" : "playing",
      canUndo: undoes !== null && canUndo(game, after, undoes),
      handover: hasSecrets && !after.match.active.includes(seat as Seat) ? (nextPerson(after) ?? null) : null,
    };
  }

  function showTo(seat: Seat | null): void {
    const history = played.map((list, version) => updateFor(game, list, version, seat));
    const last = history.length - 1;
    const seen = seat === null && people.length > 0 ? last : seenBy[seat ?? 0];
    if (seat !== null) seenBy[seat] = last;
    store.set({ ...viewerState(timeline, seat), history, seen });
  }

  function begin(from: MatchRecord): void {
    const replayed = unwrap(replay(game, from));
    if (from.seats !== ids.length)
      throw new KnockonError("bad-seats", `The record has ${from.seats} seats, and ${ids.length} were given.`);
    bots.stop();
    [record, timeline, played] = [from, replayed, [...replayed.history]];
    seenBy = ids.map(() => from.actions.length || -1);
    showTo(hasSecrets ? null : (nextPerson(timeline) ?? people[0] ?? null));
    promptBotsAndSave();
  }

  function takeAction(seat: Seat | null, action: Action): Result<null> {
    if (isClosed()) return fail("closed", "The client has been closed.");
    if (seat === null) return fail("no-seat", "A spectator cannot act.");
    return attempt(() => {
      const after = unwrap(advance(game, timeline, seat, action));
      const { history, seat: before } = store.get();
      const viewer = hasSecrets ? before : (nextPerson(after) ?? before);
      // Nothing is kept until the views, which may throw, have been made.
      const update = updateFor(game, after, history.length, viewer);
      const change = { ...viewerState(after, viewer), history: [...history, update], error: null };
      record = { ...record, actions: [...record.actions, { seat, ...(after.steps[0].action as Action) }] };
      timeline = after;
      played.push(after);
      if (viewer !== null) seenBy[viewer] = update.version;
      store.set(change);
      promptBotsAndSave();
    });
  }

  /** A failure here is reported in `error`, and does not take the action back. */
  function promptBotsAndSave(): void {
    let result = isClosed() ? OK : attempt(() => bots.prompt(timeline.match, record.actions.at(-1)?.seat));
    try {
      given.save?.(record);
    } catch (error) {
      result = fail("not-saved", "The match could not be saved.", error);
    }
    if (!result.ok) store.set({ error: result.error });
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
      if (listed?.history !== history) listed = { history, actions: legalActions(game, timeline.match, seat) };
      return listed.actions;
    },
    submit: async (action) => takeAction(store.get().seat, action),
    undo: async () => takeAction(undoingSeat(timeline, store.get().seat), UNDO),
    resign: async () => takeAction(store.get().seat, RESIGN),
    say: async () => fail("unsupported", "A local match has no chat."),
    rematch: async () => attempt(() => begin(emptyRecord(randomSeed(), record.options))),
    viewAs: (seat) =>
      seat === null || people.includes(seat)
        ? attempt(() => showTo(seat))
        : fail("bad-seat", `Seat ${seat} is not a person's.`),
    record: async () => ({ ok: true, value: record }),
    close() {
      bots.stop();
      store.set({ connection: "closed", canUndo: false });
    },
  };
  return client as MatchClient<G>;
}
