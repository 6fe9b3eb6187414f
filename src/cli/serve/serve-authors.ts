import { randomUUID } from "node:crypto";
import { relative } from "node:path";
import type { FastifyInstance } from "fastify";
import { type Failure, KnockonError } from "knockon";
import { isCodeFile } from "../../node/import-file.ts";
import { type LoadedGame, loadGame } from "../../node/load-game.ts";
import { placeOf } from "../../node/place.ts";
import { type AuthoredGame, readWatched } from "../author/authored-game.ts";
import { boardOf, bundleScreen } from "../author/bundle-screen.ts";
import { nameOf, type ServedScreen, serveScreens } from "../author/screens.ts";
import { filesToServe } from "../build/layout.ts";
import { warn } from "../output.ts";
import { watchFiles } from "./watch-files.ts";

export interface AuthorFlags {
  readonly watch?: boolean | undefined;
  readonly board?: string | undefined;
}

/** The games that `knockon serve` was given, and what their authors' files add to a server. */
export interface Authors {
  readonly games: readonly LoadedGame[];
  attach(app: FastifyInstance): void;
  onRuleError?(error: Failure): void;
}

const NEWS_MS = 8000;

export async function loadAuthors(names: readonly string[], { watch, board }: AuthorFlags): Promise<Authors> {
  const files = names.filter(isCodeFile);
  if (watch && files.length === 0)
    throw new KnockonError("bad-setting", "--watch needs a game's file, as in: knockon serve ./game.ts --watch");
  if (board && files.length !== 1)
    throw new KnockonError(
      "bad-setting",
      "--board needs one game's file, as in: knockon serve ./game.ts --board ./b.tsx",
    );
  if (watch) return watchAuthors(names, board);
  const games: LoadedGame[] = [];
  const screens: ServedScreen[] = [];
  for (const name of names) {
    const named = await loadGame(name);
    if (!isCodeFile(name)) {
      games.push(named);
      continue;
    }
    for (const [place, file] of (await filesToServe(name, named.game)).entries()) {
      const loaded = file === name ? named : await loadGame(file);
      const bundle = await bundleScreen(
        { board: boardOf(file, place === 0 ? board : undefined), rules: null, game: file },
        false,
      );
      games.push(loaded);
      screens.push({ game: loaded.game, bundle });
    }
  }
  return { games, attach: (app) => serveScreens(app, () => screens) };
}

async function watchAuthors(names: readonly string[], board: string | undefined): Promise<Authors> {
  const games: LoadedGame[] = [];
  const authored = new Map<string, AuthoredGame>();
  const screens = (): ServedScreen[] =>
    [...authored.values()].map(({ loaded, screen }) => ({ game: loaded.game, bundle: screen }));
  const read = new Set<string>();
  let mark = randomUUID();
  /** What stops the files from loading, and else what the rules that are loaded last threw. */
  let broken: string | null = null;
  let thrown: string | null = null;
  let news: { text: string; until: number } | null = null;

  async function reload(app: FastifyInstance, file: string, before: AuthoredGame): Promise<void> {
    const now = await readWatched(file, board, read, before);
    const { id } = now.loaded.game;
    if (now.loaded === before.loaded && nameOf(now.screen) === nameOf(before.screen)) return;
    if (id !== before.loaded.game.id)
      throw new KnockonError(
        "bad-file",
        `${file}: the game's id has changed. Start the server again to serve "${id}".`,
      );
    const replayed = now.loaded === before.loaded ? [] : await app.knockon.reloadGame(now.loaded);
    const dropped = replayed.reduce((sum, match) => sum + match.dropped, 0);
    const text = `The new rules refuse an action that was played, so it and all after it were taken back: ${dropped} in all.`;
    authored.set(file, now);
    news = dropped > 0 ? { text, until: Date.now() + NEWS_MS } : null;
    thrown = null;
    mark = randomUUID();
    warn(`Reloaded ${relative(".", file)}.${news ? ` ${text}` : ""}`);
  }

  async function reloadAll(app: FastifyInstance): Promise<void> {
    let mistake: string | null = null;
    for (const [file, before] of authored) {
      await reload(app, file, before).catch((error) => {
        mistake ??= describe(error);
      });
    }
    if (mistake && mistake !== broken) warn(mistake);
    broken = mistake;
  }

  for (const name of names) {
    const first = isCodeFile(name) && (await readWatched(name, board, read));
    if (first) authored.set(name, first);
    games.push(first ? first.loaded : await loadGame(name));
  }
  return {
    games,
    onRuleError(error) {
      if (thrown !== describe(error)) warn(describe(error));
      thrown = describe(error);
    },
    attach(app) {
      serveScreens(app, screens, () => ({
        mark,
        mistake: broken ?? thrown,
        news: news && Date.now() < news.until ? news.text : null,
      }));
      app.addHook(
        "preClose",
        watchFiles(read, () => reloadAll(app)),
      );
    },
  };
}

const describe = ({ code, message, cause }: Failure): string => (code === "bad-file" ? "" : placeOf(cause)) + message;
