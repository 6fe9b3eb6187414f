// The app's client of the server's lobby, and the tokens that this browser keeps for its matches.
import type { Result } from "knockon";
import { createLobby, type SeatBot } from "knockon/client";
import { ownName } from "../preferences.ts";
import { storedCollection } from "../storage.ts";

export const server = createLobby();

/** This browser's tokens for an online match: its seat's, and the host's if it made the match. */
export interface MatchTokens {
  readonly id: string;
  readonly at: number;
  readonly token?: string | undefined;
  readonly hostToken?: string | undefined;
  /** Why the seat was last lost: this browser gave it up, or the host freed it. */
  readonly lost?: "left" | "removed" | undefined;
  /** The lobby does not list it. */
  readonly hidden?: boolean;
}

export const matchTokens = storedCollection<MatchTokens>("match", 200);

export const matchPath = (id: string): string => `/match/${encodeURIComponent(id)}`;

export function saveTokens(id: string, change: Omit<MatchTokens, "id" | "at">): void {
  matchTokens.put({ ...matchTokens.get(id), ...change, id });
}

/** Takes a seat, unless this browser has one already. The lock keeps two tabs from each taking one. */
export function joinOnce(id: string, seat?: number): Promise<Result<unknown>> {
  async function join(): Promise<Result<unknown>> {
    if (matchTokens.get(id)?.token) return { ok: true, value: null };
    const taken = await server.join(id, ownName(), seat);
    if (taken.ok) saveTokens(id, { token: taken.value.token, lost: undefined, hidden: false });
    return taken;
  }
  // Pages that are served over plain HTTP have no locks.
  return navigator.locks ? navigator.locks.request(`knockon:join:${id}`, join) : join();
}

export type BotChoice = Required<Pick<SeatBot, "bot" | "timeMs">>;

/** Gives up this browser's seat by `request`. It is noted first, since the socket may hear of it before the answer comes. */
export async function giveUpSeat(
  id: string,
  request: (token: string) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  saveTokens(id, { lost: "left" });
  const result = await request(matchTokens.get(id)?.token ?? "");
  saveTokens(id, result.ok ? { token: undefined } : { lost: undefined });
  return result;
}

/** Forgets a token that the server has refused. */
export function dropSeat(id: string): void {
  saveTokens(id, { token: undefined, lost: matchTokens.get(id)?.lost ?? "removed" });
}

/** Asks for the rematch of a finished match, or accepts it, and gives its id. */
export async function takeRematch(id: string): Promise<Result<string>> {
  const { token, hostToken } = matchTokens.get(id) ?? {};
  const taken = await server.rematch(id, token ?? hostToken ?? "");
  if (!taken.ok) return taken;
  const { id: next, seat: _, ...tokens } = taken.value;
  saveTokens(next, { ...tokens, lost: undefined, hidden: false });
  return { ok: true, value: next };
}

/** How many of this browser's newest seats are searched for the match that a rematch follows. */
const SEARCHED = 20;

/** The id of the match, among those played in this browser, of which this is the rematch. */
export async function matchBefore(rematch: string): Promise<string | null> {
  for (const { id } of matchTokens
    .all()
    .filter(({ token }) => token)
    .slice(0, SEARCHED)) {
    const match = await server.match(id);
    if (match.ok && match.value.rematch === rematch) return id;
  }
  return null;
}
