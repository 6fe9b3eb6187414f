import { type Game, KnockonError, type MatchRecord } from "knockon";
import { readRecord } from "../../node/files.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { loadGame } from "../../node/load-game.ts";

export const RECORD_HELP = 'a record file, or "-" for standard input';
export const GAME_FILE_HELP = "the game's file, if it is not a shipped game";

/** A record, and its game: the one in `gameFile`, or else the shipped one that it names. */
export async function openRecord(path: string, gameFile?: string): Promise<{ record: MatchRecord; game: Game }> {
  const record = await readRecord(path);
  const unknown = new KnockonError(
    "unknown-game",
    `${path}: ${JSON.stringify(record.game)} is not a shipped game. Give its file with --game.`,
  );
  // A record may come from anyone, so it never chooses a file to run.
  if (gameFile === undefined && isCodeFile(record.game)) throw unknown;
  const { game } = await (gameFile === undefined
    ? loadGame(record.game).catch(() => Promise.reject(unknown))
    : loadGame(gameFile));
  return { record, game };
}
