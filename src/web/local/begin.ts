// Creates and saves a local match, from the lobby's form or from an address.
import { type Game, KnockonError, type MatchRecord, makeRecord, type Seat, start, unwrap } from "knockon";
import { botsFor } from "knockon/bots";
import { loadScreen, rulesIn } from "../boards/load.ts";
import { preferences } from "../preferences.ts";
import { shippedBots } from "../shipped.ts";
import { botName } from "../words.ts";
import { localMatches, localPath, type SavedSeat } from "./saved.ts";
import { HUMAN, type LocalSetup, localUrl } from "./url.ts";

const DEFAULT_TIME_MS = 1000;
const MAX_TIME_MS = 60_000;

const randomText = (words: number): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(words)), (word) => word.toString(36)).join("");

const ownName = (): string => preferences().name.trim() || "Guest";

/** Saves a new match, and gives its address. Throws if the game refuses the seats or the options. */
export function beginMatch(game: Game, seats: readonly SavedSeat[], options: unknown, seed = randomText(4)): string {
  const setup = { seats: seats.length, seed, options };
  unwrap(start(game, setup));
  return saveMatch(game, seats, makeRecord(game, setup, []));
}

/** Saves a match that goes on from a record, with a person in one seat and hard bots in the others. Gives its address. */
export async function playOn(game: Game, record: MatchRecord, person: Seat): Promise<string> {
  if (rulesIn(await loadScreen(game.id), game.id).version !== record.version)
    throw new KnockonError("wrong-version", "This match was played under earlier rules, so it cannot be played on.");
  const bot = { name: botName("hard"), bot: "hard", timeMs: DEFAULT_TIME_MS };
  const seats = Array.from({ length: record.seats }, (_, seat) => (seat === person ? { name: ownName() } : bot));
  return saveMatch(game, seats, record);
}

function saveMatch(game: Game, seats: readonly SavedSeat[], record: MatchRecord): string {
  const match = { id: randomText(2), title: game.title ?? game.id, seats, record };
  localMatches.put({ ...match, over: false });
  return localPath(match);
}

/** `beginMatch`, from a form. */
export async function beginFromSetup(setup: LocalSetup): Promise<string> {
  const game = rulesIn(await loadScreen(setup.game), setup.game);
  return beginFromQuery(game, new URL(localUrl(setup), location.href).searchParams);
}

/** `beginMatch`, from the query of a `localUrl`. */
export function beginFromQuery(game: Game, query: URLSearchParams): string {
  const usual = [HUMAN, ...Array(Math.max(game.seats.min, Math.min(2, game.seats.max)) - 1).fill("medium")];
  const kinds =
    query
      .get("seats")
      ?.split(",")
      .map((kind) => kind.trim().toLowerCase()) ?? usual;
  const alone = kinds.filter((kind) => kind === HUMAN).length === 1;
  const bots = botsFor(game, kinds.length, shippedBots).map(({ id }) => id);
  const seats = kinds.map((kind, seat): SavedSeat => {
    if (kind === HUMAN) return { name: alone ? ownName() : `Player ${seat + 1}` };
    const [bot, time = query.get("time") ?? DEFAULT_TIME_MS] = kind.split(/@(.*)ms$/, 2);
    const timeMs = Number(time);
    if (!bots.includes(bot)) refuse(`"${bot}" cannot take a seat here. Choose from: ${[HUMAN, ...bots].join(", ")}.`);
    if (!(timeMs >= 1 && timeMs <= MAX_TIME_MS))
      refuse(`A bot's time goes from 1 to ${MAX_TIME_MS} ms, not "${time}".`);
    return { name: botName(bot), bot, timeMs };
  });
  return beginMatch(game, seats, optionsIn(query), query.get("seed") ?? undefined);
}

function optionsIn(query: URLSearchParams): unknown {
  try {
    return JSON.parse(query.get("options") ?? "{}");
  } catch {
    return refuse('The options in the address are not JSON. Write them like options={"rows":5}.');
  }
}

function refuse(message: string): never {
  throw new KnockonError("bad-address", message);
}
