// Turns online and local matches into the rows of the lobby's lists.
import type { GameInfo, MatchInfo, MatchState } from "knockon/client";
import { localMatches, localPath, type SavedMatch } from "../local/saved.ts";
import { dropSeat, type MatchTokens, matchPath, matchTokens, saveTokens, server } from "../online/server.ts";
import { botName, count, describeClock } from "../words.ts";

/** One line of a list of matches. */
export interface Listing {
  readonly path: string;
  readonly game: string;
  readonly names: string;
  readonly note: string;
  readonly tone: "" | "accent" | "good" | "warn";
  /** Takes it off the list, if nobody needs it there. */
  hide?(): void;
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

function resultOrTurn({ seat, seats, active, outcome, status }: MatchState, about?: GameInfo): Partial<Listing> {
  if (outcome && seat === null) return { note: "Over" };
  if (outcome?.winners.includes(seat as number)) return { note: "Won", tone: "good" };
  const together = seats.length === 1 || about?.cooperative?.includes(seats.length);
  if (outcome) return { note: outcome.winners.length > 0 || together ? "Lost" : "Drawn" };
  if (status === "waiting" || seat === null) return {};
  return active.includes(seat) ? { note: "Your turn", tone: "accent" } : { note: "Playing" };
}

/** The row of a rematch that this browser has yet to answer. */
async function offeredRematch({ rematch, seat }: MatchState): Promise<Listing[]> {
  if (!rematch || seat === null || matchTokens.get(rematch)) return [];
  const next = await server.match(rematch);
  if (!next.ok || next.value.status !== "waiting") return [];
  const hide = (): void => saveTokens(rematch, { hidden: true });
  return [{ ...listingOf(next.value), note: "Rematch offered", tone: "accent", hide }];
}

/** Each match's rows as the server last gave them, to show while it cannot be reached. */
const lastSeen = new Map<string, Listing[]>();

/** Undefined if the server cannot be reached. */
async function fromTokens(
  { id, token, lost }: MatchTokens,
  games: readonly GameInfo[],
): Promise<Listing[] | undefined> {
  const answer = await server.match(id, token, { legal: false });
  if (answer.ok) {
    const match = answer.value;
    const listing: Listing = {
      ...listingOf(match),
      ...resultOrTurn(
        match,
        games.find((game) => game.id === match.game),
      ),
      ...(!token && lost === "removed" && { note: "You were removed", tone: "warn" }),
      ...((!token || match.outcome) && { hide: () => saveTokens(id, { hidden: true }) }),
    };
    lastSeen.set(id, [...(await offeredRematch(match)), listing]);
    return lastSeen.get(id);
  }
  if (answer.error.code === "bad-token" && token) {
    dropSeat(id);
    return fromTokens(matchTokens.get(id) as MatchTokens, games);
  }
  if (answer.error.code === "unknown-match") matchTokens.remove(id);
  return ["unreachable", "bad-answer", "unavailable", "rate-limited"].includes(answer.error.code) ? undefined : [];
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

export interface ListingPage {
  readonly listings: readonly Listing[];
  readonly more: boolean;
  /** The server could not be reached, so some rows are out of date or missing. */
  readonly stale?: boolean;
}

/** The newest of this browser's matches, online and local together. */
export async function ownListings(most: number, games: readonly GameInfo[]): Promise<ListingPage> {
  const online = matchTokens.all().filter(({ hidden }) => !hidden);
  const all = [...online, ...localMatches.all()].sort((a, b) => b.at - a.at);
  const found = await Promise.all(
    all.slice(0, most).map((item) => ("record" in item ? fromSaved(item) : fromTokens(item, games))),
  );
  return {
    listings: found.flatMap((rows, place) => rows ?? lastSeen.get(all[place].id) ?? []),
    more: all.length > most,
    stale: found.includes(undefined),
  };
}
