import type { Game } from "knockon";
import { type Bot, canPlay } from "knockon/bots";
import { type LoadedBot, loadBot, loadGame, shippedBots } from "knockon/bots/node";
import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { quote } from "../core/internal.ts";
import { shippedGames } from "../node/load-game.ts";
import type { GameInfo } from "../protocol/messages.ts";
import { badSetting, refuse } from "./errors.ts";
import type { GameSource, PluginOptions } from "./options.ts";
import type { MatchRow, Tables } from "./store/schema.ts";

/** A game, and the name by which a worker can load it, if there is one. */
interface ServedGame {
  readonly game: Game;
  readonly source: string | null;
}

export async function resolveGame(given: GameSource): Promise<ServedGame> {
  if (typeof given === "string" || given instanceof URL) return loadGame(given);
  if ("source" in given) return given;
  return { game: given, source: (await shippedGames()).includes(given) ? given.id : null };
}

export async function loadRoster({ games, bots = [] }: PluginOptions): Promise<Roster> {
  const roster = new Roster();
  for (const given of games ?? (await shippedGames())) {
    const served = await resolveGame(given);
    const { id } = served.game;
    if (roster.games.has(id)) badSetting(`Two of the games have the id ${quote(id)}.`);
    roster.games.set(id, served);
  }
  if (roster.games.size === 0) badSetting("The server needs at least one game.");
  for (const bot of await shippedBots()) roster.bots.set(bot.id, { bot, source: bot.id });
  for (const name of bots) {
    const loaded = await loadBot(name);
    const { id } = loaded.bot;
    if ((roster.bots.get(id) ?? loaded).source !== loaded.source)
      badSetting(`${name}: there is a bot with the id ${quote(id)} already. Give it another.`);
    roster.bots.set(id, loaded);
  }
  return roster;
}

/** The games and bots that the operator has loaded. A client can name no others. */
export class Roster {
  readonly games = new Map<string, ServedGame>();
  readonly bots = new Map<string, LoadedBot>();

  need(id: string): ServedGame {
    const known = (): string => [...this.games.keys()].join(", ");
    return this.games.get(id) ?? refuse("unknown-game", `This server has no game ${quote(id)}. It has: ${known()}.`);
  }

  gameOf(row: MatchRow): Game {
    const { game } = this.need(row.game);
    if (game.version === row.game_version) return game;
    return refuse(
      "wrong-version",
      `The match is of version ${row.game_version} of ${game.id}, and this server has version ${game.version}.`,
    );
  }

  /** A condition on matches: that this node has their rules. */
  readonly isServed = (eb: ExpressionBuilder<Tables, "knockon_matches">): Expression<SqlBool> =>
    eb.or([...this.games.values()].map(({ game }) => eb.and({ game: game.id, game_version: game.version })));

  botsFor(game: Game, seats?: number): LoadedBot[] {
    const thinks = this.need(game.id).source !== null;
    return [...this.bots.values()].filter(({ bot }) => (thinks || bot.id === "random") && canPlay(bot, game, seats));
  }

  needBot(game: Game, seats: number, id: string): LoadedBot {
    const bots = this.botsFor(game, seats);
    const ids = bots.map(({ bot }) => bot.id);
    const found = bots[ids.indexOf(id)];
    return found ?? refuse("unknown-bot", `No bot ${quote(id)} can play this match. These can: ${ids.join(", ")}.`);
  }

  describe(maxBotMs: number): GameInfo[] {
    return [...this.games.values()].map(({ game }) => ({
      id: game.id,
      title: game.title ?? game.id,
      version: game.version,
      seats: game.seats,
      options: describeOptions(game),
      bots: this.botsFor(game).map(({ bot }) => bot.id),
      botSeats: Object.fromEntries(this.botsFor(game).map(({ bot }) => [bot.id, seatCountsFor(bot, game)])),
      maxBotMs,
      undo: game.undo ?? null,
    }));
  }
}

function seatCountsFor(bot: Bot, game: Game): number[] {
  const { min, max } = game.seats;
  return Array.from({ length: max - min + 1 }, (_, more) => min + more).filter((seats) => canPlay(bot, game, seats));
}

/** The Standard JSON Schema interface, which a schema may offer beside `validate`. */
interface Describing {
  readonly jsonSchema?: { input(options: object): Record<string, unknown> };
}

function describeOptions(game: Game): GameInfo["options"] {
  try {
    const standard = game.options?.["~standard"] as Describing | undefined;
    return standard?.jsonSchema?.input({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } }) ?? null;
  } catch {
    // Not every check can be put as JSON Schema. The options still work.
    return null;
  }
}
