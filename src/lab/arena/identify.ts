// Finds a bot's id and source without running a user's file in this thread.
import { KnockonError } from "knockon";
import { type LoadedGame, loadBot } from "knockon/bots/node";
import { isCodeFile } from "../../node/import-file.ts";
import { makePool } from "./pool.ts";
import type { BotQuery, Failed, Identity } from "./thread.ts";

const LOAD_MS = 30_000;

/** Finds a bot, as `loadBot` does. A user's file runs in a thread, since merely loading it may hang or exit. */
export async function identifyBot(name: string, game?: LoadedGame, seats?: number): Promise<Identity> {
  if (!isCodeFile(name)) {
    const { bot, source } = await loadBot(name, game?.game, seats);
    return { id: bot.id, source };
  }
  const pool = makePool(1);
  const signal = AbortSignal.timeout(LOAD_MS);
  let answer: Identity | Failed;
  try {
    answer = await pool.run({ name, game: game?.source, seats } satisfies BotQuery, { name: "identify", signal });
  } catch (error) {
    const cause = signal.aborted
      ? `it did not load within ${LOAD_MS / 1000} s`
      : `it ended while loading (${(error as Error).message})`;
    throw new KnockonError("bad-file", `${name}: ${cause}.`);
  } finally {
    await pool.destroy();
  }
  if ("failure" in answer) throw new KnockonError(answer.failure.code, answer.failure.message);
  return answer;
}
