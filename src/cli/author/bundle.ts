import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { type BuildFailure, type BuildOptions, build, type Loader, type Plugin } from "esbuild";
import { KnockonError } from "knockon";
import { importFile } from "../../node/import-file.ts";
import { decodeText } from "../../text/decode.ts";
import { exportedCards } from "./exported-cards.ts";

/** What a board takes from the app that shows it: hooks work only with the app's own React and context. */
export const SHARED = ["react", "react/jsx-runtime", "react-dom", "knockon/react", "knockon/board"];

const PROVIDED = /^(knockon|zod)(\/|$)/;
const PICTURES_AND_FONTS = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "woff", "woff2", "ttf", "otf"];

export interface Bundle {
  readonly script: string;
  readonly style: string;
  /** The author's own files that went into it. */
  readonly files: readonly string[];
}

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

/** An author's code as one module and one style sheet. Each of their files that it reads is added to `read`. */
export async function bundle(options: BuildOptions, read: Set<string> = new Set()): Promise<Bundle> {
  const own = new Set<string>();
  try {
    const { outputFiles } = await build({
      bundle: true,
      format: "esm",
      target: "es2022",
      jsx: "automatic",
      outfile: "bundle.js",
      logLevel: "silent",
      loader: Object.fromEntries(PICTURES_AND_FONTS.map((ending) => [`.${ending}`, "dataurl"])),
      ...options,
      plugins: [...(options.plugins ?? []), authorsFiles(own)],
      write: false,
    });
    const output = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
    return { script: output(".js"), style: output(".css"), files: [...own].sort() };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const { location, text } = first;
    const lacking = location?.file === "<stdin>" && /^No matching export in "(.+)" for import "default"/.exec(text);
    if (lacking)
      throw new KnockonError(
        "bad-file",
        `${lacking[1]}: it exports no board. Give it: export default function Board() { … }, or looks as its default export`,
      );
    const place =
      location && location.file !== "<stdin>" && `${relative(".", resolve(location.file))}:${location.line}: `;
    throw new KnockonError("bad-file", `${place || ""}${text}`);
  } finally {
    for (const file of own) read.add(file);
  }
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
  );
}

const appsModules: Plugin = {
  name: "app",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(react|knockon|zod)/ }, ({ path, importer }) => {
      if (SHARED.includes(path)) return { path, namespace: "app" };
      // As in Node, a lone file gets this copy of the engine. A library keeps the zod that it asked for.
      if (!PROVIDED.test(path) || (path.startsWith("zod") && importer.includes("node_modules"))) return undefined;
      const file = path.startsWith("zod") ? zodFile(path) : createRequire(import.meta.url).resolve(path);
      return { path: file, sideEffects: false };
    });
    onLoad({ filter: /./, namespace: "app" }, ({ path }) => ({
      contents: `module.exports = globalThis.knockonModules[${JSON.stringify(path)}];`,
    }));
  },
};

/** zod's ES module, from which what is unused can be left out. */
const zodFile = (path: string): string =>
  createRequire(import.meta.url)
    .resolve(path)
    .replace(/\.cjs$/, ".js");

/** Reads an author's files however they were saved. */
function authorsFiles(read: Set<string>): Plugin {
  const engine = resolve(import.meta.dirname, "../..");
  return {
    name: "author",
    setup({ onLoad }) {
      onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        if (path.includes("node_modules") || path.startsWith(engine)) return undefined;
        read.add(path);
        const loader = /\.module\.css$/.test(path) ? "local-css" : /\.[cm]?([jt]sx?|css|json)$/i.exec(path)?.[1];
        if (!loader) return undefined;
        const text = decodeText(readFileSync(path));
        // An empty script would pass for CommonJS, which seems to export whatever is asked of it.
        const contents = text.trim() === "" && /^[jt]sx?$/i.test(loader) ? "export {};" : text;
        return { contents, loader: loader.toLowerCase() as Loader };
      });
    },
  };
}
