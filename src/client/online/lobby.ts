// A typed client for the server's HTTP routes.
import type { Game, MatchRecord, Result, Seat, ViewOf } from "knockon";
import { fail } from "../../core/internal.ts";
import type {
  ChatLine,
  CreateMatch,
  GameInfo,
  History,
  MatchCreated,
  MatchPage,
  MatchQuery,
  MatchState,
  RematchTaken,
  SeatBot,
  SeatTaken,
} from "../../protocol/messages.ts";
import type { Update } from "../client.ts";
import { appendUpdates } from "../history.ts";
import { notJson } from "./outbox.ts";

export interface LobbyOptions {
  /** In place of the global `fetch`: to add a host's own sign-in, for example. */
  readonly fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /** How long to wait for an answer. 30,000 by default. */
  readonly timeoutMs?: number | undefined;
}

type Answer<T> = Promise<Result<T>>;

/** A server's HTTP routes. Each promise settles with a result, and none rejects. */
export interface Lobby {
  games(): Answer<GameInfo[]>;
  matches(query?: MatchQuery): Answer<MatchPage>;
  create(match: CreateMatch): Answer<MatchCreated>;
  /** Deletes a match that has not begun. Its sockets close with the error "unknown-match". */
  cancel?(id: string, hostToken: string): Answer<null>;
  /** With `{ legal: false }`, the server lists no actions. */
  match<G extends Game = Game>(
    id: string,
    token?: string,
    query?: { readonly legal?: boolean },
  ): Answer<MatchState<ViewOf<G>>>;
  join(id: string, name: string, seat?: Seat): Answer<SeatTaken>;
  /** Changes the name in the token's seat, before play starts. */
  rename?(id: string, token: string, seat: Seat, name: string): Answer<null>;
  addBot(id: string, hostToken: string, bot: SeatBot): Answer<{ readonly seat: Seat }>;
  /** Gives the token's seat to a bot, and ends the token. */
  handToBot(id: string, token: string, seat: Seat, bot: SeatBot): Answer<{ readonly seat: Seat }>;
  /** Frees a seat, with its own token or, before play starts, the host's. */
  leave(id: string, token: string, seat: Seat): Answer<null>;
  say(id: string, token: string, text: string): Answer<ChatLine>;
  rematch(id: string, token: string): Answer<RematchTaken>;
  record(id: string): Answer<MatchRecord>;
  /** All that this viewer would have seen live, for `replayHistory`. */
  history<G extends Game = Game>(id: string, token?: string): Answer<readonly Update<G>[]>;
}

export const matchPath = (id: string): string => `/api/matches/${encodeURIComponent(id)}`;

/** `url` is the server's address, with any prefix that it is mounted at. By default it is the page's own origin. */
export function createLobby(url = "", { fetch: send = fetch, timeoutMs = 30_000 }: LobbyOptions = {}): Required<Lobby> {
  async function request<T>(method: string, path: string, token?: string, body?: object): Answer<T> {
    try {
      const response = await send(url.replace(/\/+$/, "") + path, {
        method,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body && { "content-type": "application/json" }),
        },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
      });
      const value = response.status === 204 ? null : await response.json().catch(() => undefined);
      if (response.ok && value !== undefined) return { ok: true, value };
      if (typeof value?.error?.code === "string") return { ok: false, error: value.error };
      return fail("bad-answer", `The answer (HTTP ${response.status}) is not from a Knockon server.`);
    } catch (error) {
      return fail("unreachable", `The server${url && ` at ${url}`} cannot be reached.`, error);
    }
  }

  return {
    games: () => request("GET", "/api/games"),
    matches(query = {}) {
      const given = Object.entries(query).filter(([, value]) => value !== undefined);
      return request("GET", `/api/matches?${new URLSearchParams(given)}`);
    },
    create: async (match) =>
      notJson(match, "bad-request", "match") ?? request("POST", "/api/matches", undefined, match),
    cancel: (id, token) => request("DELETE", matchPath(id), token),
    match: (id, token, query) => request("GET", matchPath(id) + (query?.legal === false ? "?legal=false" : ""), token),
    join: (id, name, seat) => request("POST", `${matchPath(id)}/seats`, undefined, { name, seat }),
    rename: (id, token, seat, name) => request("PUT", `${matchPath(id)}/seats/${seat}/name`, token, { name }),
    addBot: (id, token, bot) => request("POST", `${matchPath(id)}/seats`, token, bot),
    handToBot: (id, token, seat, bot) => request("PUT", `${matchPath(id)}/seats/${seat}`, token, bot),
    leave: (id, token, seat) => request("DELETE", `${matchPath(id)}/seats/${seat}`, token),
    say: (id, token, text) => request("POST", `${matchPath(id)}/chat`, token, { text }),
    rematch: (id, token) => request("POST", `${matchPath(id)}/rematch`, token),
    async record(id) {
      for (let actions: MatchRecord["actions"] = []; ; ) {
        const page = await request<MatchRecord & { more?: true }>(
          "GET",
          `${matchPath(id)}/record?since=${actions.length}`,
        );
        if (!page.ok) return page;
        actions = actions.concat(page.value.actions);
        if (!page.value.more) return { ok: true, value: { ...page.value, actions } };
      }
    },
    async history<G extends Game>(id: string, token?: string) {
      let history: readonly Update[] = [];
      for (;;) {
        const page = await request<History>("GET", `${matchPath(id)}/history?since=${history.length - 1}`, token);
        if (!page.ok) return page;
        history = appendUpdates(history, page.value.updates);
        if (!page.value.more) return { ok: true, value: history as readonly Update<G>[] };
      }
    },
  };
}
