// The games, in all their versions, and the bots that this node serves.
import type { Game } from "knockon";
import { type Bot, canPlay } from "knockon/bots";
import { type LoadedBot, loadBot, loadGame, shippedBots } from "knockon/bots/node";
import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { checkSuits } from "../bots/trained.ts";
import { quote } from "../core/internal.ts";
import { namesModel } from "../node/load-bot.ts";
import { shippedGames } from "../node/load-game.ts";
import { readModelFile } from "../node/model-file.ts";
import type { GameInfo } from "../protocol/messages.ts";
import { describeOptions } from "./describe-options.ts";
import { badSetting, refuse } from "./errors.ts";
import type { GameSource, PluginOptions } from "./options.ts";
import type { MatchRow, Tables } from "./store/schema.ts";

/** A game, and the name by which a worker can load it, if there is one. */
interface ServedGame {
  readonly game: Game;
  readonly source: string | null;
}

/** The versions of each game that a node serves, by id. */
export type Versions = Readonly<Record<string, readonly number[]>>;

export async function resolveGame(given: GameSource): Promise<ServedGame> {
  if (typeof given === "string" || given instanceof URL) return loadGame(given);
  if ("source" in given) return given;
  return { game: given, source: (await shippedGames()).includes(given) ? given.id : null };
}

/** Why a game without a `source` has no searching bots, and the remedy. */
export const onlyRandomBot = ({ id }: Game): string =>
  `The game ${quote(id)} was given as an object, so it has only the bot "random". Other bots think in worker processes, which load the rules from a file. In \`games\`, give that file's path or URL, or { game, source: path }.`;

export async function loadRoster({ games, bots = [] }: PluginOptions): Promise<Roster> {
  const roster = new Roster();
  for (const given of games ?? (await shippedGames())) {
    const served = await resolveGame(given);
    const { id, version } = served.game;
    if (roster.find(id, version))
      badSetting(
        `Two of the games have the id ${quote(id)} and the version ${version}. Raise the newer one's version.`,
      );
    roster.add(served);
  }
  if (roster.all.length === 0) badSetting("The server needs at least one game.");
  for (const bot of await shippedBots()) roster.bots.set(bot.id, { bot, source: bot.id });
  for (const name of bots) {
    const loaded = await loadBot(name);
    const { id } = loaded.bot;
    const isModel = await namesModel(loaded.source);
    if (isModel) await checkHasGame(loaded, roster);
    if ((roster.bots.get(id) ?? loaded).source !== loaded.source)
      badSetting(
        `${name}: there is a bot with the id ${quote(id)} already. ${isModel ? "Rename the file" : "Give it another"}.`,
      );
    roster.bots.set(id, loaded);
  }
  return roster;
}

/** Refuses a model that suits none of the games, since it would never be offered. */
async function checkHasGame({ bot, source }: LoadedBot, roster: Roster): Promise<void> {
  const games = roster.all.map(({ game }) => game);
  if (games.some((game) => canPlay(bot, game))) return;
  const { model } = await readModelFile(source);
  checkSuits(model, source, games.find(({ id }) => id === model.header.game) ?? games[0]);
}

/** The games and bots that the operator has loaded. A client can name no others. */
export class Roster {
  readonly bots = new Map<string, LoadedBot>();
  /** By id, each game's versions from the highest down. */
  private readonly games = new Map<string, ServedGame[]>();

  /** By a finished match's id, the rules that it ended under, once a reload has replaced them. */
  readonly replacedRules = new Map<string, ServedGame>();

  get all(): ServedGame[] {
    return [...this.games.values()].flat();
  }

  /** Adds a version of a game, in place of `replaced` if that is given. */
  add(served: ServedGame, replaced?: ServedGame): void {
    const others = (this.games.get(served.game.id) ?? []).filter((other) => other !== replaced);
    const versions = [served, ...others].sort((a, b) => b.game.version - a.game.version);
    this.games.set(served.game.id, versions);
  }

  find(id: string, version: number): ServedGame | undefined {
    return this.games.get(id)?.find(({ game }) => game.version === version);
  }

  /** A game's versions, from the highest down. */
  need(id: string): readonly ServedGame[] {
    const known = (): string => [...this.games.keys()].join(", ");
    return this.games.get(id) ?? refuse("unknown-game", `This server has no game ${quote(id)}. It has: ${known()}.`);
  }

  /** The rules of a match. */
  servedFor({ id: match, game: id, game_version }: Pick<MatchRow, "id" | "game" | "game_version">): ServedGame {
    const versions = (): string =>
      this.need(id)
        .map(({ game }) => game.version)
        .join(", ");
    return (
      this.replacedRules.get(match) ??
      this.find(id, game_version) ??
      refuse(
        "wrong-version",
        `The match is of version ${game_version} of ${id}, and this server has version ${versions()}.`,
      )
    );
  }

  /**
   * The version for a new match: the highest that each of `peers` has too, so that any node can serve the match while
   * a deploy is under way. A node without the game has no say. A node that does not tell has the earliest version.
   */
  forNewMatch(id: string, peers: readonly (Versions | null)[]): Game {
    const games = this.need(id).map(({ game }) => game);
    const has = (peer: Versions | null, game: Game): boolean =>
      peer ? !Object.hasOwn(peer, id) || peer[id].includes(game.version) : game === games.at(-1);
    return games.find((game) => peers.every((peer) => has(peer, game))) ?? games[0];
  }

  versions(): Versions {
    return Object.fromEntries([...this.games].map(([id, served]) => [id, served.map(({ game }) => game.version)]));
  }

  /** A condition on matches: that this node has their rules. */
  readonly isServed = (eb: ExpressionBuilder<Tables, "knockon_matches">): Expression<SqlBool> =>
    eb.or(this.all.map(({ game }) => eb.and({ game: game.id, game_version: game.version })));

  botsFor(game: Game, seats?: number): LoadedBot[] {
    const thinks = this.find(game.id, game.version)?.source !== null;
    return [...this.bots.values()].filter(({ bot }) => (thinks || bot.id === "random") && canPlay(bot, game, seats));
  }

  needBot(game: Game, seats: number, id: string): LoadedBot {
    const bots = this.botsFor(game, seats);
    const ids = bots.map(({ bot }) => bot.id);
    const found = bots[ids.indexOf(id)];
    return found ?? refuse("unknown-bot", `No bot ${quote(id)} can play this match. These can: ${ids.join(", ")}.`);
  }

  /** Each game, in the version that a new match would get. */
  describe(maxBotMs: number, peers: readonly (Versions | null)[]): GameInfo[] {
    const games = [...this.games.keys()].map((id) => this.forNewMatch(id, peers));
    return games.map((game) => ({
      id: game.id,
      title: game.title ?? game.id,
      version: game.version,
      seats: game.seats,
      options: describeOptions(game),
      bots: this.botsFor(game).map(({ bot }) => bot.id),
      botSeats: Object.fromEntries(this.botsFor(game).map(({ bot }) => [bot.id, seatCountsFor(bot, game)])),
      maxBotMs,
      undo: game.undo ?? null,
      onTimeout: !!game.onTimeout,
      cooperative: cooperativeSeatCounts(game),
    }));
  }
}

function cooperativeSeatCounts({ seats: { min, max }, team }: Game): number[] | undefined {
  if (!team) return undefined;
  const isOneTeam = (seats: number): boolean =>
    new Set(Array.from({ length: seats }, (_, seat) => team(seat, seats))).size === 1;
  return Array.from({ length: max - min + 1 }, (_, more) => min + more).filter(isOneTeam);
}

function seatCountsFor(bot: Bot, game: Game): number[] {
  const { min, max } = game.seats;
  return Array.from({ length: max - min + 1 }, (_, more) => min + more).filter((seats) => canPlay(bot, game, seats));
}
