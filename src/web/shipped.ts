// The shipped games and bots, found among the exports of `knockon/games` by their fields.
import type { Game } from "knockon";
import { type Bot, builtInBots } from "knockon/bots";
import * as exported from "knockon/games";

const having = <T>(field: string): T[] =>
  Object.values<unknown>(exported).filter((value): value is T => field in Object(value));

export const shippedGames: readonly Game[] = having<Game>("actions");
export const shippedBots: readonly Bot[] = [...builtInBots, ...having<Bot>("think")];
