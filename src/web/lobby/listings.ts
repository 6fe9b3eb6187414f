// Turns online and local matches into the rows of the lobby's lists.
import type { MatchInfo, MatchState } from "knockon/client";
import { localMatches, localPath, type SavedMatch } from "../local/saved.ts";
import { type MatchTokens, matchPath, matchTokens, saveTokens, server } from "../online/server.ts";
import { botName, count, describeClock } from "../words.ts";

/** One line of a list of matches. */
export interface Listing {
  readonly path: string;
  readonly game: string;
  readonly names: string;
  readonly note: string;
  readonly tone: "" | "accent" | "good";
}

export function listingOf({ id, game, status, seats, clock }: MatchInfo): Listing {
  const names = seats.flatMap(({ name, bot }) => (bot ? botName(bot.id) : (name ?? []))).join(", ") || "Nobody yet";
  const free = seats.filter(({ name }) => name === null).length;
  return {
    path: matchPath(id),
    game,
    names: clock ? `${names} · ${describeClock(clock)}` : names,
    note: status === "playing" ? "Watch" : free > 0 ? `${count(free, "seat")} free` : "Waiting",
    tone: "",
  };
}

function resultOrTurn({ seat, active, outcome, status }: MatchState): Partial<Listing> {
  if (outcome && seat === null) return { note: "Over" };
  if (outcome?.winners.includes(seat as number)) return { note: "Won", tone: "good" };
  if (outcome) return { note: outcome.winners.length > 0 ? "Lost" : "Drawn" };
  if (status === "waiting" || seat === null) return {};
  return active.includes(seat) ? { note: "Your turn", tone: "accent" } : { note: "Playing" };
}

async function fromTokens({ id, token }: MatchTokens): Promise<Listing[]> {
  const match = await server.match(id, token);
  if (match.ok) return [{ ...listingOf(match.value), ...resultOrTurn(match.value) }];
  if (match.error.code === "unknown-match") matchTokens.remove(id);
  if (match.error.code === "bad-token") saveTokens(id, { token: undefined });
  return [];
}

function fromSaved(saved: SavedMatch): Listing {
  const names = saved.seats.map(({ name }) => name).join(", ");
  return {
    path: localPath(saved),
    game: saved.record.game,
    names,
    note: saved.over ? "Over" : "This device",
    tone: "",
  };
}

/** The newest of this browser's matches, online and local together. */
export async function ownListings(most: number, offline: boolean): Promise<{ listings: Listing[]; more: boolean }> {
  const all = [...(offline ? [] : matchTokens.all()), ...localMatches.all()].sort((a, b) => b.at - a.at);
  const found = await Promise.all(
    all.slice(0, most).map((item) => ("record" in item ? fromSaved(item) : fromTokens(item))),
  );
  return { listings: found.flat(), more: all.length > most };
}
