import { parentPort } from "node:worker_threads";
import { loadBot } from "../../node/load-bot.ts";
import { loadGame } from "../../node/load-game.ts";
import { serve } from "./serve.ts";

parentPort?.on(
  "message",
  serve({
    send: (message) => parentPort?.postMessage(message),
    game: async (source) => (await loadGame(source)).game,
    bot: async (source) => (await loadBot(source)).bot,
    describe: (error) => (error instanceof Error ? error.message : String(error)),
  }),
);
