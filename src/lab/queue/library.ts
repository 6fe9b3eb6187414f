import { fileURLToPath } from "node:url";
import { KnockonError } from "knockon";
import { loadGame, shippedBots } from "knockon/bots/node";
import { shippedGames } from "../../node/load-game.ts";
import { engineFingerprint, fingerprint, hardModelFingerprint } from "../arena/fingerprint.ts";
import { identifyBot } from "../arena/identify.ts";
import type { Code, Sources } from "../arena/plan.ts";

interface Entry {
  readonly id: string;
  readonly fingerprint: string;
  readonly source: string;
}

/** The games and bots that a worker has. A job can only name these: it carries no code and no path. */
export class Library {
  private readonly games: readonly Entry[];
  private readonly bots: readonly Entry[];
  private readonly engine = engineFingerprint();

  private constructor(games: readonly Entry[], bots: readonly Entry[]) {
    this.games = games;
    this.bots = bots;
  }

  static async load(gameFiles: readonly (string | URL)[], botFiles: readonly (string | URL)[]): Promise<Library> {
    const entry = async (id: string, source = id): Promise<Entry> => ({
      id,
      source,
      fingerprint: await fingerprint(source),
    });
    const games = await Promise.all(gameFiles.map((file) => loadGame(file)));
    const bots = await Promise.all(
      botFiles.map((file) => identifyBot(file instanceof URL ? fileURLToPath(file) : file)),
    );
    return new Library(
      await Promise.all([
        ...games.map(({ game, source }) => entry(game.id, source)),
        ...(await shippedGames()).map(({ id }) => entry(id)),
      ]),
      await Promise.all([
        ...bots.map(({ id, source }) => entry(id, source)),
        ...(await shippedBots()).map(({ id }) => entry(id)),
      ]),
    );
  }

  /** Where a plan's game and bots are. Throws, with the code "refused", unless each is exactly the plan's. */
  async sourcesFor({ engine, game, bots, model = null }: Code): Promise<Sources> {
    if (engine !== this.engine) refuse("it has another build of Knockon. Install the same version on both machines.");
    const sources = {
      game: await find("game", game, this.games),
      bots: await Promise.all(bots.map((bot) => find("bot", bot, this.bots))),
    };
    if (hardModelFingerprint(sources) !== model)
      refuse('the model beside its game, which "hard" plays with, differs from that of the run. Give both the same.');
    return sources;
  }
}

function refuse(reason: string): never {
  throw new KnockonError("refused", reason);
}

async function find(kind: "game" | "bot", wanted: Omit<Entry, "source">, entries: readonly Entry[]): Promise<string> {
  const named = entries.filter(({ id }) => id === wanted.id);
  const same = named.find((entry) => entry.fingerprint === wanted.fingerprint);
  const name = JSON.stringify(wanted.id);
  if (named.length === 0) refuse(`it has no ${kind} ${name}. Start it with --${kind} FILE.`);
  if (!same) refuse(`its ${kind} ${name} has other code than the run's. Start it with --${kind} and the same files.`);
  // Threads load a file when they first need it, which may be long after the worker began.
  if ((await fingerprint(same.source).catch(() => null)) !== same.fingerprint)
    refuse(`the files of its ${kind} ${name} have changed. Start it again.`);
  return same.source;
}
