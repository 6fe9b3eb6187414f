import type { Game } from "knockon";
import { botsFor, canPlay } from "knockon/bots";
import type { GameInfo } from "knockon/client";
import { shippedBots, shippedGames } from "../shipped.ts";

function schemaOf({ options }: Game): GameInfo["options"] {
  const standard = options?.["~standard"] as
    | { jsonSchema?: { input(settings: object): GameInfo["options"] } }
    | undefined;
  return standard?.jsonSchema?.input({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } }) ?? null;
}

function botSeatsOf(game: Game): GameInfo["botSeats"] {
  const counts = [...Array(game.seats.max + 1).keys()].slice(game.seats.min);
  const bots = botsFor(game, undefined, shippedBots);
  return Object.fromEntries(bots.map((bot) => [bot.id, counts.filter((seats) => canPlay(bot, game, seats))]));
}

/** The shipped games as a server would list them, for when there is none. */
export const localGames: GameInfo[] = shippedGames.map((game) => ({
  id: game.id,
  title: game.title ?? game.id,
  version: game.version,
  seats: game.seats,
  options: schemaOf(game),
  bots: botsFor(game, undefined, shippedBots).map(({ id }) => id),
  botSeats: botSeatsOf(game),
  maxBotMs: 10_000,
  undo: game.undo ?? null,
}));
