import "../no-eval.ts";
import { serveBots } from "knockon/bots/web";
import { importAuthored } from "../authored/screen.ts";
import { shippedBots, shippedGames } from "../shipped.ts";

serveBots({
  games: async (id) => (await importAuthored(id))?.game ?? shippedGames.find((game) => game.id === id),
  bots: shippedBots,
});
