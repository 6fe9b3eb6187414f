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
}

export const matchTokens = storedCollection<MatchTokens>("match", 200);

export const matchPath = (id: string): string => `/match/${encodeURIComponent(id)}`;

export function saveTokens(id: string, change: Pick<MatchTokens, "token" | "hostToken">): void {
  matchTokens.put({ ...matchTokens.get(id), ...change, id });
}

/** Takes a seat, unless this browser has one already. The lock keeps two tabs from each taking one. */
export function joinOnce(id: string, seat?: number): Promise<Result<unknown>> {
  async function join(): Promise<Result<unknown>> {
    if (matchTokens.get(id)?.token) return { ok: true, value: null };
    const taken = await server.join(id, ownName(), seat);
    if (taken.ok) saveTokens(id, { token: taken.value.token });
    return taken;
  }
  // Pages that are served over plain HTTP have no locks.
  return navigator.locks ? navigator.locks.request(`knockon:join:${id}`, join) : join();
}

export type BotChoice = Required<Pick<SeatBot, "bot" | "timeMs">>;
