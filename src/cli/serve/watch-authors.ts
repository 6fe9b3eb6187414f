// `--watch`: loads authors' files again when they are saved, and keeps what the pages are told of it.
import { randomUUID } from "node:crypto";
import { relative } from "node:path";
import type { FastifyInstance } from "fastify";
import { type Failure, type Game, KnockonError } from "knockon";
import type { Bundle } from "../../node/bundle.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { type LoadedGame, loadGame } from "../../node/load-game.ts";
import { modelFileOf } from "../../node/model-file.ts";
import { type AuthorsAccess, authorsAccess } from "../../server/authors-access.ts";
import { botMistake } from "../../text/bot-mistake.ts";
import { type AuthoredGame, located, readWatched } from "../author/authored-game.ts";
import { nameOf, type ServedScreen, serveScreens } from "../author/screens.ts";
import { warn } from "../output.ts";
import { watchFiles } from "./watch-files.ts";

/** The games that `knockon serve` was given, and what their authors' files add to a server. */
export interface Authors {
  readonly games: readonly LoadedGame[];
  attach(app: FastifyInstance): void;
  onRuleError?(error: Failure): void;
}

const NEWS_MS = 8000;

/** For how many sets of rules a screen is kept, to show the matches that ended under them. */
const KEPT_SCREENS = 100;

export async function watchAuthors(names: readonly string[], board: string | undefined): Promise<Authors> {
  const games: LoadedGame[] = [];
  const authored = new Map<string, AuthoredGame>();
  const screens = (): ServedScreen[] =>
    [...authored.values()].map(({ loaded, screen, model }) => ({ game: loaded.game, bundle: screen, model }));
  const byRules = new Map<string, Bundle>();
  const rulesMarks = new WeakMap<Game, string>();
  const read = new Set<string>();
  let mark = randomUUID();
  /** What stops the files from loading, and else what the rules that are loaded last threw. */
  let broken: string | null = null;
  let thrown: string | null = null;
  let news: { text: string; until: number } | null = null;

  function serve(file: string, game: AuthoredGame): void {
    authored.set(file, game);
    rulesMarks.set(game.loaded.game, game.rulesMark);
    byRules.delete(game.rulesMark);
    byRules.set(game.rulesMark, game.screen);
    if (byRules.size > KEPT_SCREENS) byRules.delete([...byRules.keys()][0]);
  }

  const placeOfRule = (message: string): string =>
    [...authored.values()].map((game) => game.placeOfRule(message)).find(Boolean) ?? "";

  function report(mistake: string): void {
    if (thrown !== mistake) warn(mistake);
    thrown = mistake;
  }

  async function reload(app: FastifyInstance, file: string, before: AuthoredGame): Promise<void> {
    const now = await readWatched(file, board, read, before);
    const { id } = now.loaded.game;
    const isSameCode = now.rulesMark === before.rulesMark && nameOf(now.screen) === nameOf(before.screen);
    if (isSameCode && now.loaded === before.loaded) return;
    if (id !== before.loaded.game.id)
      throw new KnockonError(
        "bad-file",
        `${file}: the game's id has changed. Start the server again to serve "${id}".`,
      );
    const replayed =
      now.loaded === before.loaded
        ? []
        : await app.knockon.reloadGame(now.loaded).catch((error) => Promise.reject(located(error, now.placeOfRule)));
    const dropped = replayed.reduce((sum, match) => sum + match.dropped, 0);
    const text = `The new rules refuse an action that was played, so it and all after it were taken back: ${dropped} in all.`;
    serve(file, now);
    // A training run saves its model again and again, and pages that reloaded each time could not be played in.
    if (isSameCode) return warn(`Reloaded ${relative(".", modelFileOf(file))}.`);
    news = dropped > 0 ? { text, until: Date.now() + NEWS_MS } : null;
    thrown = null;
    mark = randomUUID();
    warn(`Reloaded ${relative(".", file)}.${news ? ` ${text}` : ""}`);
  }

  async function reloadAll(app: FastifyInstance): Promise<void> {
    let mistake: string | null = null;
    for (const [file, before] of authored) {
      await reload(app, file, before).catch((error) => {
        mistake ??= located(error, () => "").message;
      });
    }
    if (mistake && mistake !== broken) warn(mistake);
    broken = mistake;
  }

  for (const name of names) {
    const first = isCodeFile(name) && (await readWatched(name, board, read));
    if (first) serve(name, first);
    games.push(first ? first.loaded : await loadGame(name));
  }
  return {
    games,
    onRuleError: (error) => report(located(error, placeOfRule).message),
    attach(app) {
      const { record, replacedRules, onBotError } = authorsAccess.get(app.knockon) as AuthorsAccess;
      onBotError((detail) => report(botMistake(detail)));
      serveScreens(app, screens, {
        status: () => ({
          mark,
          mistake: broken ?? thrown,
          news: news && Date.now() < news.until ? news.text : null,
          rules: Object.fromEntries([...authored.values()].map(({ loaded, rulesMark }) => [loaded.game.id, rulesMark])),
        }),
        rulesOfMatch: (id) => rulesMarks.get(replacedRules(id) as Game),
        byRules,
        record,
        placeOfRule,
      });
      app.addHook(
        "preClose",
        watchFiles(read, () => reloadAll(app)),
      );
    },
  };
}
