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
import { attempt, BLANK, type ClientState, DONE, type MatchClient, NONE, occupant } from "../client.ts";
import { randomText } from "../online/outbox.ts";
import { makeStore } from "../store.ts";
import { updateFor } from "../update.ts";
import { localBots, type Think } from "./local-bots.ts";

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

const freshSeed = (): string => `${randomText()}-${randomText()}`;

/** A match with no server. Throws a `KnockonError` if the seats, the options or the record do not fit the game. */
export function playLocally<G extends Game>(game: G, given: LocalOptions<NoInfer<G>>): MatchClient<G> {
  const ids = given.seats.map(({ bot }) => bot ?? null);
  const people = ids.flatMap((bot, seat) => (bot ? [] : [seat]));
  if (people.length < ids.length && !given.think)
    throw new KnockonError("no-think", "Local play with bots needs a think function.");
  /** Whether the screen is shared by people who have secrets from each other. */
  const guarded = people.length > 1 && !!(game.view || game.viewEvent);
  const store = makeStore<ClientState>({ ...BLANK, seats: given.seats.map(occupant) });
  const bots = localBots(game, ids, given.think as Think, (seat, action, fallback) => {
    store.set({ seats: store.get().seats.map((other, i) => (i === seat ? { ...other, fallback } : other)) });
    const result = take(seat, action);
    if (!result.ok) store.set({ error: result.error });
    return result;
  });
  let record: MatchRecord;
  let now: Advanced;
  let played: Played[];
  let listed: { history: unknown; actions: readonly Action[] } | undefined;
  /** The last version that each seat had on the screen, so that it can be shown what it has missed. */
  let seenBy: number[];

  const anew = (seed: string, options: unknown): MatchRecord =>
    makeRecord(game, { seats: ids.length, seed, options }, []);
  const nextPerson = ({ match }: Played): Seat | undefined => match.active.find((seat) => people.includes(seat));
  const isClosed = (): boolean => store.get().connection === "closed";

  /** With no secrets the screen passes on by itself, so undo is for whichever person acted last. */
  function undoer(after: Advanced, viewer: Seat | null): Seat | null {
    const last = after.past?.[0]?.seat;
    return !guarded && last !== undefined && people.includes(last) ? last : viewer;
  }

  function prospects(after: Advanced, seat: Seat | null): Partial<ClientState> {
    const undoes = undoer(after, seat);
    return {
      seat,
      status: after.match.outcome ? "over" : "playing",
      canUndo: undoes !== null && canUndo(game, after, undoes),
      handover: guarded && !after.match.active.includes(seat as Seat) ? (nextPerson(after) ?? null) : null,
    };
  }

  function showTo(seat: Seat | null): void {
    const history = played.map((list, version) => updateFor(game, list, version, seat));
    const last = history.length - 1;
    const seen = seat === null && people.length > 0 ? last : seenBy[seat ?? 0];
    if (seat !== null) seenBy[seat] = last;
    store.set({ ...prospects(now, seat), history, seen });
  }

  function begin(from: MatchRecord): void {
    const replayed = unwrap(replay(game, from));
    if (from.seats !== ids.length)
      throw new KnockonError("bad-seats", `The record has ${from.seats} seats, and ${ids.length} were given.`);
    bots.stop();
    [record, now, played] = [from, replayed, [...replayed.history]];
    seenBy = ids.map(() => from.actions.length || -1);
    showTo(guarded ? null : (nextPerson(now) ?? people[0] ?? null));
    carryOn();
  }

  function take(seat: Seat | null, action: Action): Result<null> {
    if (isClosed()) return fail("closed", "The client has been closed.");
    if (seat === null) return fail("no-seat", "A spectator cannot act.");
    return attempt(() => {
      const after = unwrap(advance(game, now, seat, action));
      const { history, seat: before } = store.get();
      const viewer = guarded ? before : (nextPerson(after) ?? before);
      // Nothing is kept until the views, which may throw, have been made.
      const update = updateFor(game, after, history.length, viewer);
      const change = { ...prospects(after, viewer), history: [...history, update], error: null };
      record = { ...record, actions: [...record.actions, { seat, ...(after.steps[0].action as Action) }] };
      now = after;
      played.push(after);
      if (viewer !== null) seenBy[viewer] = update.version;
      store.set(change);
      carryOn();
    });
  }

  /** The action stands, whatever goes wrong here. */
  function carryOn(): void {
    let result = isClosed() ? DONE : attempt(() => bots.prompt(now.match));
    try {
      given.save?.(record);
    } catch (error) {
      result = fail("not-saved", "The match could not be saved.", error);
    }
    if (!result.ok) store.set({ error: result.error });
  }

  // `start` says best what is wrong with the seats or the options of a new match.
  if (!given.record) unwrap(start<GameTypes>(game, anew("", given.options)));
  begin(given.record ?? anew(given.seed ?? freshSeed(), given.options));
  const client: MatchClient = {
    kind: "local",
    game,
    get: store.get,
    subscribe: store.subscribe,
    legalActions() {
      const { seat, history } = store.get();
      if (seat === null || isClosed()) return NONE;
      if (listed?.history !== history) listed = { history, actions: legalActions(game, now.match, seat) };
      return listed.actions;
    },
    submit: async (action) => take(store.get().seat, action),
    undo: async () => take(undoer(now, store.get().seat), UNDO),
    resign: async () => take(store.get().seat, RESIGN),
    say: async () => fail("unsupported", "A local match has no chat."),
    rematch: async () => attempt(() => begin(anew(freshSeed(), record.options))),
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
