import type { Game } from "knockon";
import { botsFor } from "knockon/bots";
import type { GameInfo } from "knockon/client";
import { shippedBots, shippedGames } from "../shipped.ts";

function schemaOf({ options }: Game): GameInfo["options"] {
  const standard = options?.["~standard"] as
    | { jsonSchema?: { input(settings: object): GameInfo["options"] } }
    | undefined;
  return standard?.jsonSchema?.input({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } }) ?? null;
}

/** The shipped games as a server would list them, for when there is none. */
export const localGames: GameInfo[] = shippedGames.map((game) => ({
  id: game.id,
  title: game.title ?? game.id,
  version: game.version,
  seats: game.seats,
  options: schemaOf(game),
  bots: botsFor(game, undefined, shippedBots).map(({ id }) => id),
  maxBotMs: 10_000,
  undo: game.undo ?? null,
}));
