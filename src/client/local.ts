import { type Advanced, advance, canUndo } from "../core/advance.ts";
import { RESIGN, UNDO } from "../core/built-in.ts";
import type { Game, OptionsOf } from "../core/game.ts";
import { equal } from "../core/json.ts";
import { legalActions } from "../core/legal.ts";
import type { Action, Played, Seat } from "../core/match.ts";
import { type MatchRecord, makeRecord, type RecordedAction, replay } from "../core/record.ts";
import { fail, type Result, refusal, unwrap } from "../core/result.ts";
import { type Situation, situationFor } from "../core/situation.ts";
import { BLANK, type ClientState, DONE, type MatchClient, NONE, type Occupant } from "./client.ts";
import { randomText } from "./outbox.ts";
import { makeStore } from "./store.ts";
import { updateFor } from "./update.ts";

/** A person, or a bot if it names one. */
export interface LocalSeat {
  readonly name?: string;
  readonly bot?: string;
}

/** What a bot may know when it is to act. `signal` aborts once its answer is no longer wanted. */
export interface LocalTurn {
  readonly bot: string;
  readonly seat: Seat;
  readonly situation: Situation;
  readonly legal: readonly Action[];
  readonly signal: AbortSignal;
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
  think?(turn: LocalTurn): Promise<{ readonly action: Action; readonly fallback?: string | null }>;
}

/** A match with no server. Throws a `KnockonError` if the seats, the options or the record do not fit the game. */
export function playLocally<G extends Game>(game: G, given: LocalOptions<NoInfer<G>>): MatchClient<G> {
  const seats = given.seats.map(({ name, bot }, seat): Occupant => {
    if (bot && !given.think) unwrap(fail("no-think", `Seat ${seat} is a bot, so local play needs a think function.`));
    return { name: name ?? bot ?? `Seat ${seat + 1}`, bot: bot ?? null, present: true, fallback: null };
  });
  const people = seats.flatMap(({ bot }, seat) => (bot ? [] : [seat]));
  const guarded = people.length > 1 && !!(game.view || game.viewEvent);
  const store = makeStore<ClientState>({ ...BLANK, seats });
  const thoughts = new Map<Seat, { about: unknown; control: AbortController }>();
  let record: MatchRecord;
  let now: Advanced;
  let listed: { history: unknown; actions: readonly Action[] } | undefined;
  let played: readonly Played[];
  /** The last version that each seat had on the screen, so that it can be shown what it has missed. */
  let seenBy: number[];

  function begin(from: MatchRecord): void {
    if (from.seats !== seats.length)
      unwrap(fail("bad-seats", `The record has ${from.seats} seats, and ${seats.length} were given.`));
    const replayed = unwrap(replay(game, from));
    stopBots();
    [record, now, played] = [from, replayed, replayed.history];
    seenBy = seats.map(() => from.actions.length || -1);
    showTo(guarded ? null : (nextPerson(now) ?? people[0] ?? null));
    carryOn();
  }

  const anew = (seed: string, options: unknown): MatchRecord =>
    makeRecord(game, { seats: seats.length, seed, options }, []);

  const nextPerson = ({ match }: Played): Seat | undefined => match.active.find((seat) => people.includes(seat));

  function prospects(after: Advanced, seat: Seat | null): Partial<ClientState> {
    const acts = seat !== null && after.match.active.includes(seat);
    return {
      seat,
      status: after.match.outcome ? "over" : "playing",
      canUndo: seat !== null && canUndo(game, after, seat),
      handover: guarded && !acts ? (nextPerson(after) ?? null) : null,
    };
  }

  function showTo(seat: Seat | null): void {
    const history = played.map((list, version) => updateFor(game, list, version, seat));
    const last = history.length - 1;
    const seen = seat === null ? (people.length ? last : seenBy[0]) : seenBy[seat];
    store.set({ ...prospects(now, seat), history, seen });
    if (seat !== null) seenBy[seat] = last;
  }

  /** Nothing is kept until every rule that could throw has run. */
  function take(seat: Seat | null, action: Action): Result<null> {
    if (store.get().connection === "closed") return fail("closed", "The match has been closed.");
    if (seat === null) return fail("no-seat", "A spectator cannot act.");
    const result = advance(game, now, seat, action);
    if (!result.ok) return result;
    const { history, seat: before } = store.get();
    const viewer = guarded ? before : (nextPerson(result.value) ?? before);
    try {
      const update = updateFor(game, result.value, history.length, viewer);
      const change = { ...prospects(result.value, viewer), history: [...history, update] };
      const taken: RecordedAction = { seat, ...(result.value.steps[0].action as Action) };
      [record, now, played] = [
        { ...record, actions: [...record.actions, taken] },
        result.value,
        [...played, result.value],
      ];
      if (viewer !== null) seenBy[viewer] = update.version;
      store.set(change);
    } catch (error) {
      return refusal(error);
    }
    carryOn();
    return DONE;
  }

  function carryOn(): void {
    const { match } = now;
    seats.forEach(({ bot }, seat) => {
      const legal = bot ? legalActions(game, match, seat) : [];
      // In a simultaneous turn, another seat's action need not start a bot's thinking again.
      const about = [match.turn, match.phase, legal];
      if (equal(about, thoughts.get(seat)?.about)) return;
      thoughts.get(seat)?.control.abort();
      thoughts.delete(seat);
      if (!bot || legal.length === 0) return;
      const control = new AbortController();
      thoughts.set(seat, { about, control });
      void runBot({ bot, seat, situation: situationFor(game, match, seat), legal, signal: control.signal });
    });
    given.save?.(record);
  }

  async function runBot(turn: LocalTurn): Promise<void> {
    // Bots that answer at once would otherwise play a whole match before the page could draw.
    await new Promise((resolve) => setTimeout(resolve));
    if (turn.signal.aborted) return;
    let answer: Awaited<ReturnType<NonNullable<LocalOptions["think"]>>> | undefined;
    try {
      answer = await given.think?.(turn);
    } catch {
      // It is marked as a fallback below.
    }
    if (turn.signal.aborted) return;
    thoughts.delete(turn.seat);
    const answered = answer && turn.legal.some((action) => equal(action, answer.action));
    const fallback = answered ? (answer?.fallback ?? null) : answer ? "illegal" : "error";
    seats[turn.seat] = { ...seats[turn.seat], fallback };
    store.set({ seats: [...seats] });
    const anyAction = turn.legal[Math.floor(Math.random() * turn.legal.length)];
    const result = take(turn.seat, answered && answer ? answer.action : anyAction);
    if (!result.ok) store.set({ error: result.error });
  }

  function stopBots(): void {
    for (const { control } of thoughts.values()) control.abort();
    thoughts.clear();
  }

  function attempt(work: () => void): Result<null> {
    try {
      work();
      return DONE;
    } catch (error) {
      return refusal(error);
    }
  }

  begin(given.record ?? anew(given.seed ?? randomText(), given.options));
  const submit = async (action: Action): Promise<Result<null>> => take(store.get().seat, action);
  const client: MatchClient = {
    kind: "local",
    game,
    get: store.get,
    subscribe: store.subscribe,
    legalActions() {
      const { seat, history, connection } = store.get();
      if (seat === null || connection === "closed") return NONE;
      if (listed?.history !== history) listed = { history, actions: legalActions(game, now.match, seat) };
      return listed.actions;
    },
    submit,
    undo: () => submit(UNDO),
    resign: () => submit(RESIGN),
    say: async () => fail("unsupported", "A local match has no chat."),
    rematch: async () => attempt(() => begin(anew(randomText(), record.options))) as Result<null>,
    viewAs: (seat) =>
      seat === null || people.includes(seat)
        ? attempt(() => showTo(seat))
        : fail("bad-seat", `Seat ${seat} is not a person's.`),
    record: async () => ({ ok: true, value: record }),
    close() {
      stopBots();
      store.set({ connection: "closed", canUndo: false });
    },
  };
  return client as MatchClient<G>;
}
