// The settings of a new match, from a preset or the form, and the requests that create it.
import type { Result } from "knockon";
import type { ClockRule, GameInfo } from "knockon/client";
import { navigate } from "wouter/use-browser-location";
import { HUMAN } from "../local/url.ts";
import { defaultBot } from "../online/bot-picker.tsx";
import { type BotChoice, joinOnce, matchPath, matchTokens, saveTokens, server } from "../online/server.ts";
import { lobbyDefaults } from "./options-form.tsx";

/** "other" is someone invited by link or, in a local match, sharing the screen. */
export type PlannedSeat = "you" | "other" | BotChoice;

/** The settings of a match that is about to be made. */
export interface Plan {
  readonly game: GameInfo;
  readonly local: boolean;
  readonly seats: readonly PlannedSeat[];
  readonly options: Readonly<Record<string, unknown>>;
  readonly clock: ClockRule | undefined;
  readonly listed: boolean;
}

export type Preset = "play" | "invite" | "watch";

export function planFor(game: GameInfo, preset: Preset, local: boolean): Plan {
  const length = Math.max(game.seats.min, Math.min(2, game.seats.max));
  const rival = preset === "invite" ? "other" : defaultBot(game, length);
  const seats = Array.from({ length }, (_, seat): PlannedSeat => (seat === 0 && preset !== "watch" ? "you" : rival));
  return { game, local, seats, options: lobbyDefaults(game.options), clock: undefined, listed: preset === "watch" };
}

/** Makes the match, and goes to it. */
export async function begin({ game, local, seats, options, clock, listed }: Plan): Promise<Result<unknown>> {
  const given = Object.keys(options).length > 0 ? options : undefined;
  if (local) {
    const kinds = seats.map((seat) => (typeof seat === "string" ? HUMAN : `${seat.bot}@${seat.timeMs}ms`));
    const { beginFromSetup } = await import("../local/begin.ts");
    navigate(await beginFromSetup({ game: game.id, seats: kinds, options: given }));
    return { ok: true, value: null };
  }
  const rule = clock && game.onTimeout ? { ...clock, onTimeout: "game" as const } : clock;
  const created = await server.create({
    game: game.id,
    seats: seats.length,
    options: given,
    clock: rule,
    private: !listed,
  });
  if (!created.ok) return created;
  const { id, hostToken } = created.value;
  saveTokens(id, { hostToken });
  for (const [seat, who] of seats.entries()) {
    if (who === "other") continue;
    const seated = await (who === "you" ? joinOnce(id, seat) : server.addBot(id, hostToken, { ...who, seat }));
    if (seated.ok) continue;
    await server.cancel(id, hostToken);
    matchTokens.remove(id);
    return seated;
  }
  navigate(matchPath(id));
  return created;
}
