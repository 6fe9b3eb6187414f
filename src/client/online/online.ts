// The client of a match on a server: it turns the socket's messages into a `ClientState`.
import { type Action, type Failure, type Game, KnockonError, RESIGN, type Result, type Seat, UNDO } from "knockon";
import { type Engine, engineFor, equal, fail } from "../../core/internal.ts";
import { draftsWith } from "../../host/drafts.ts";
import type { PackedUpdate, Presence, Prospects, ServerMessage, Welcome } from "../../protocol/messages.ts";
import { unpackActions } from "../../protocol/patch.ts";
import {
  type ClientState,
  INITIAL_STATE,
  type MatchClient,
  NO_DRAFTS,
  NONE,
  OK,
  timed,
  type Update,
} from "../client.ts";
import { appendUpdates } from "../history.ts";
import { makeStore } from "../store.ts";
import { type LinkOptions, openLink } from "./link.ts";
import { createLobby, type LobbyOptions, matchPath } from "./lobby.ts";
import { makeOutbox, notJson } from "./outbox.ts";

export interface ConnectOptions<G extends Game = Game> extends LinkOptions, LobbyOptions {
  /** The server's address. By default the page's own origin. */
  readonly url?: string;
  readonly id: string;
  /** A seat's token. With none, or with the host's, the viewer is a spectator. */
  readonly token?: string | undefined;
  /** The rules, for previews, and to list actions without asking the server where there are very many. */
  readonly game?: G | null | undefined;
}

const MAX_CHAT_LINES = 200;

/** A match on a server. The client connects, and connects again, by itself until it is closed. */
export function connect<G extends Game = Game>(options: ConnectOptions<G>): MatchClient<G> {
  const { url = "", id, token, game = null, timeoutMs = 30_000, retryMs = 250 } = options;
  if (!options.WebSocket && typeof WebSocket === "undefined")
    throw new KnockonError("no-websocket", 'There is no WebSocket. Pass that of the "ws" package.');
  const lobby = createLobby(url, options);
  const store = makeStore<ClientState>({ ...INITIAL_STATE, connection: "connecting" });
  const fallbacks: (string | null)[] = [];
  let presence: Presence = { seats: [], spectators: 0 };
  /** The viewer's legal actions. Null until they have been listed from the rules, or asked for. */
  let legal: readonly Action[] | null = NONE;
  let canAct = false;
  /** Whether the caller builds its actions with `walk`. A long list is then asked for only if it is read. */
  let walks = Object.values(game?.actions ?? {}).some((rule) => rule.input);
  /** Set if the rules are here, and the situation is all that they need to tell what is legal. */
  const engine = game && !game.view ? engineFor(game) : undefined;
  const matchHere = (engine: Engine) => engine.matchOf((newest() as Update).situation);

  const newest = (): Update | undefined => store.get().history.at(-1);
  const version = (): number => newest()?.version ?? -1;
  const address = new URL(`${url.replace(/\/+$/, "")}${matchPath(id)}/live`, globalThis.location?.href);
  const link = openLink(address.href.replace(/^http/, "ws"), options, {
    hello: () => ({ type: "hello", token, since: version() }),
    onMessage,
    onTooLarge: () => outbox.settleAll(fail("too-large", "The action is larger than the server allows.")),
    onLost: () => store.set({ connection: store.get().info ? "reconnecting" : "connecting" }),
  });
  const outbox = makeOutbox(
    (message) => store.get().connection === "open" && link.send(message),
    timeoutMs,
    (pending) => store.set({ pending }),
  );

  /** Updates the store, with the fields that are derived from the match's info and from who is present. */
  function publish(change: Partial<ClientState>): void {
    const { info, history } = { ...store.get(), ...change };
    const last = history.at(-1)?.situation;
    const seats = (info?.seats ?? []).map(({ seat, name, bot }) => ({
      name,
      bot: bot?.id ?? null,
      present: !!bot || presence.seats.includes(seat),
      fallback: fallbacks[seat] ?? null,
    }));
    const status = last ? (last.outcome ? "over" : "playing") : "waiting";
    store.set({ ...change, status, seats, spectators: presence.spectators });
  }

  function applyUpdates(
    from: readonly Update[],
    updates: readonly PackedUpdate[],
    now: Prospects,
  ): Partial<ClientState> {
    const history = appendUpdates(from, updates);
    for (const { steps, fallback = null } of updates)
      if (steps[0]?.seat !== undefined) fallbacks[steps[0].seat] = fallback;
    canAct = now.inputs !== undefined;
    legal = now.inputs === undefined ? NONE : now.inputs && unpackActions(now.inputs);
    if (legal === null && !engine && !walks) askForList();
    const active = history.at(-1)?.situation.active;
    const clocks = now.timeLeft?.map((leftMs, seat) => ({ leftMs, since: active?.includes(seat) ? Date.now() : null }));
    return { history, clocks: clocks ?? null, deadlines: timed(now.deadlines), canUndo: !!now.canUndo };
  }

  function welcome(message: Welcome): void {
    const { since, situation, updates, match: info, seat, chat } = message;
    const before = store.get();
    const resumes = !!before.info && since === version() && equal(situation, newest()?.situation ?? null);
    const base = resumes ? before.history : situation ? [{ version: since, steps: [], situation }] : [];
    const present = since + updates.length;
    // What happened before the viewer came is not played, unless it is only the setup.
    const seen = resumes ? before.seen : present === 0 ? -1 : present;
    presence = message.presence;
    publish({ ...applyUpdates(base, updates, message), info, seat, chat, seen, connection: "open", error: null });
    outbox.flush();
  }

  function onMessage(message: ServerMessage): void {
    const { history, chat } = store.get();
    switch (message.type) {
      case "welcome":
        welcome(message);
        break;
      case "update":
        if (message.version === version() + 1) publish(applyUpdates(history, [message], message));
        else if (message.version > version()) link.reconnect();
        break;
      case "accepted":
        outbox.settle(message.key, OK);
        break;
      case "drafts":
        outbox.settle(message.key, { ok: true, value: message.drafts });
        break;
      case "refused":
        if (message.error.code === "unavailable") setTimeout(outbox.flush, 4 * retryMs);
        else outbox.settle(message.key, { ok: false, error: message.error });
        break;
      case "match":
        publish({ info: message.match });
        break;
      case "presence":
        presence = message.presence;
        publish({});
        break;
      case "chat":
        if (message.line.id > (chat.at(-1)?.id ?? 0)) publish({ chat: [...chat, message.line].slice(-MAX_CHAT_LINES) });
        break;
      case "legal":
        if (message.version === version()) legal = message.legalActions;
        publish({});
        break;
      case "error":
        if (message.fatal) close(message.error);
        // The hello or the request for actions went unanswered, and a new socket asks again.
        else link.reconnect();
    }
  }

  function close(error: Failure | null): void {
    link.close();
    canAct = false;
    legal = NONE;
    store.set({ connection: "closed", error: error ?? store.get().error, canUndo: false });
    outbox.settleAll(closed());
  }

  function closed(): Result<never> {
    const { error } = store.get();
    return error ? { ok: false, error } : fail("closed", "The client has been closed.");
  }

  function askForList(): readonly Action[] {
    link.send({ type: "legal" });
    legal = NONE;
    return legal;
  }

  /** Why the viewer cannot act at all, if it cannot. */
  function cannotAct(): Result<never> | null {
    const { connection, info, seat } = store.get();
    if (connection === "closed") return closed();
    if (info && seat === null) return fail("no-seat", "A spectator cannot act.");
    return newest() ? null : fail("not-started", "The match has not started.");
  }

  const submitAt = async (version: number, action: Action): Promise<Result<null>> =>
    cannotAct() ?? notJson(action, "bad-action", "action") ?? outbox.add({ type: "act", version, action });
  const submit = (action: Action): Promise<Result<null>> => submitAt(version(), action);

  const client: MatchClient = {
    kind: "online",
    game,
    get: store.get,
    subscribe: store.subscribe,
    legalActions() {
      const { seat, pending } = store.get();
      if (pending || seat === null) return NONE;
      legal ??= engine ? engine.legalActions(game as Game, matchHere(engine), seat) : askForList();
      return legal;
    },
    async walk(type, answers) {
      walks = true;
      if (type === undefined && !canAct) return NO_DRAFTS;
      const walk = { type, answers };
      const refused = cannotAct() ?? notJson(walk, "illegal-action", "walk");
      if (refused || !engine) return refused ?? outbox.add({ type: "walk", walk });
      return draftsWith(engine, game as Game, matchHere(engine), store.get().seat as Seat, walk);
    },
    submit,
    submitAt,
    undo: () => submit(UNDO),
    resign: () => submit(RESIGN),
    async say(text) {
      const said = await lobby.say(id, token ?? "", text);
      return said.ok ? OK : said;
    },
    rematch: () => lobby.rematch(id, token ?? ""),
    viewAs: () => fail("unsupported", "The token decides the seat."),
    record: () => lobby.record(id),
    close: () => close(null),
  };
  return client as MatchClient<G>;
}
