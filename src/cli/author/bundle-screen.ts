// Finds an author's board or looks, and bundles them for the app's page.
import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { KnockonError } from "knockon";
import { type Bundle, bundle, isPlainResolve, providedZod, ZOD } from "../../node/bundle.ts";
import { importFile } from "../../node/import-file.ts";
import { resolveOwn } from "../../node/own-files.ts";
import { exportedCards } from "./exported-cards.ts";

/** What a board takes from the app that shows it: hooks work only with the app's own React and context. */
export const SHARED = ["react", "react/jsx-runtime", "react-dom", "knockon/react", "knockon/board"];

/**
 * The board of `chess.ts` is `chess.board.tsx`, or else the table with `chess.looks.ts`. For `game.ts` or `index.ts`
 * they may be plain `board.tsx` and `looks.ts`.
 */
export function boardOf(gameFile: string, named: string | undefined): string | null {
  if (named && !existsSync(named)) throw new KnockonError("bad-file", `${named}: there is no such file.`);
  if (named) return named;
  const stem = basename(gameFile, extname(gameFile));
  const names = ["tsx", "jsx", "js"].map((ending) => `${stem}.board.${ending}`);
  if (stem === "game" || stem === "index") names.push("board.tsx", "board.jsx");
  for (const prefix of stem === "game" || stem === "index" ? [`${stem}.`, ""] : [`${stem}.`])
    names.push(...["ts", "js", "json"].map((ending) => `${prefix}looks.${ending}`));
  return names.map((name) => join(dirname(gameFile), name)).find((file) => existsSync(file)) ?? null;
}

/**
 * The module that the app imports for an author's game: it exports `board`, and `rules` if they are given.
 * With no board, looks are read from the exports of the file `game`.
 */
export async function bundleScreen(
  { board, rules, game }: { board: string | null; rules: string | null; game?: string },
  watching: boolean,
  read?: Set<string>,
): Promise<Bundle> {
  const cards = !board && game ? exportedCards(await importFile(game)) : null;
  if (!board && !rules && !cards) return { script: "export {};", style: "", files: [] };
  const lines = Object.entries({ board, rules }).map(([name, file]) =>
    file ? `export * as ${name} from ${JSON.stringify(resolve(file))};` : "",
  );
  if (cards) lines.push(`export const board = ${JSON.stringify({ default: { cards } })};`);
  if (board) lines.push(`export { default } from ${JSON.stringify(resolve(board))};`);
  return bundle(
    {
      stdin: { contents: lines.join("\n"), resolveDir: resolve(".") },
      plugins: [appsModules],
      minify: !watching,
      sourcemap: watching && "inline",
      define: { "process.env.NODE_ENV": '"production"' },
    },
    read,
  ).catch((error) => {
    const lacking = /^No matching export in "(.+)" for import "default"/.exec(error.message);
    if (!lacking) throw rules && isAboutNode(error.message) ? onlyInNode(error.message) : error;
    const advice = "Give it: export default function Board() { … }, or looks as its default export";
    throw new KnockonError("bad-file", `${lacking[1]}: it exports no board. ${advice}`);
  });
}

const isAboutNode = (message: string): boolean => isBuiltin(/Could not resolve "(.+)"/.exec(message)?.[1] ?? "");

const onlyInNode = (message: string): KnockonError =>
  new KnockonError("bad-file", `${message}. A browser lacks Node's modules, and --public-rules runs the rules there.`);

const appsModules: Plugin = {
  name: "app",
  setup(build) {
    build.onResolve({ filter: /^(react|knockon|zod)/ }, async (args) => {
      const { path } = args;
      if (isPlainResolve(args)) return undefined;
      if (SHARED.includes(path)) return { path, namespace: "app" };
      // As in Node, a lone file gets this copy of the engine.
      const file = ZOD.test(path) ? await providedZod(build, args) : /^knockon(\/|$)/.test(path) && resolveOwn(path);
      return file ? { path: file, sideEffects: false } : undefined;
    });
    build.onLoad({ filter: /./, namespace: "app" }, ({ path }) => ({
      contents: `module.exports = globalThis.knockonModules[${JSON.stringify(path)}];`,
    }));
  },
};
