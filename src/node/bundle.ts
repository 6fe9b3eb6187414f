// Bundles an author's files with esbuild. Rules, bots and boards all come through here, so they resolve their imports
// alike: by the author's tsconfig.json and node_modules, as the author's own tests do.
import { readFileSync } from "node:fs";
import { extname, relative, resolve } from "node:path";
import type { BuildFailure, BuildOptions, Loader, OnResolveArgs, Plugin, PluginBuild } from "esbuild";
import { KnockonError } from "knockon";
import { decodeText } from "../text/decode.ts";
import { ownPath, resolveOwn } from "./own-files.ts";

const AS_DATA_URLS = "png jpg jpeg gif webp avif svg woff woff2 ttf otf".split(" ");

/** esbuild would guess a sound's type from its bytes, and Chromium refuses some of its guesses, such as audio/wave. */
const SOUNDS: Record<string, string> = { mp3: "audio/mpeg", ogg: "audio/ogg", wav: "audio/wav", m4a: "audio/mp4" };

export interface Bundle {
  readonly script: string;
  readonly style: string;
  /** The author's own files that went into it. */
  readonly files: readonly string[];
}

export interface BundleOptions extends BuildOptions {
  /** Changes the text of each of the author's scripts. It must keep every line where it is. */
  readonly edit?: (text: string, path: string) => string;
}

/** An author's code as one module and one style sheet. Each of their files that it reads is added to `read`. */
export async function bundle({ edit, ...options }: BundleOptions, read: Set<string> = new Set()): Promise<Bundle> {
  const { build } = await import("esbuild");
  const own = new Set<string>();
  try {
    const { outputFiles } = await build({
      bundle: true,
      format: "esm",
      target: "es2022",
      jsx: "automatic",
      resolveExtensions: [".tsx", ".ts", ".jsx", ".js", ".mts", ".mjs", ".cts", ".cjs", ".css", ".json"],
      outfile: "bundle.js",
      absWorkingDir: resolve("."),
      logLevel: "silent",
      loader: { ...Object.fromEntries(AS_DATA_URLS.map((ending) => [`.${ending}`, "dataurl"])), ".wasm": "binary" },
      ...options,
      plugins: [...(options.plugins ?? []), authorsFiles(own, edit)],
      write: false,
    });
    const output = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
    return { script: output(".js"), style: output(".css"), files: [...own].sort() };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const { location, text } = first;
    const file = location && location.file !== "<stdin>" && resolve(location.file);
    // A mistake in a tsconfig.json must be watched too, though no plugin is asked to load it.
    if (file) own.add(file);
    throw new KnockonError("bad-file", file ? `${relative(".", file)}:${location.line}: ${text}` : text);
  } finally {
    for (const file of own) read.add(file);
  }
}

/** Reads an author's files however they were saved. */
function authorsFiles(read: Set<string>, edit: BundleOptions["edit"] = (text) => text): Plugin {
  const engine = ownPath("dist");
  return {
    name: "author",
    setup({ onLoad }) {
      onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        const isOwn = !isInPackage(path) && !path.startsWith(engine);
        if (isOwn) read.add(path);
        const sound = SOUNDS[extname(path).slice(1).toLowerCase()];
        if (sound) return { contents: `data:${sound};base64,${readFileSync(path, "base64")}`, loader: "text" };
        if (!isOwn) return undefined;
        const loader = /\.module\.css$/.test(path) ? "local-css" : /\.[cm]?([jt]sx?|css|json)$/i.exec(path)?.[1];
        if (!loader) return undefined;
        const text = decodeText(readFileSync(path));
        // An empty script would pass for CommonJS, which seems to export whatever is asked of it.
        const contents = /^[jt]sx?$/i.test(loader) ? edit(text.trim() === "" ? "export {};" : text, path) : text;
        return { contents, loader: loader.toLowerCase() as Loader };
      });
    },
  };
}

export const isInPackage = (path: string): boolean => /[\\/]node_modules[\\/]/.test(path);

const UNPLUGGED = Symbol();

/** Whether this is a plugin's own question through `resolvePlainly`, which plugins must leave to esbuild. */
export const isPlainResolve = ({ pluginData }: OnResolveArgs): boolean => pluginData === UNPLUGGED;

/** The file that esbuild would find for an import by itself, or null. */
export async function resolvePlainly(
  build: PluginBuild,
  { path, importer, resolveDir, kind }: OnResolveArgs,
): Promise<string | null> {
  const found = await build.resolve(path, { importer, resolveDir, kind, pluginData: UNPLUGGED });
  return found.errors.length > 0 || found.external ? null : found.path;
}

export const ZOD = /^zod(\/|$)/;

/** Our zod's file for an import of zod, unless the importer has installed another. A lone file has installed none. */
export async function providedZod(build: PluginBuild, args: OnResolveArgs): Promise<string | null> {
  const found = await resolvePlainly(build, args);
  if (found !== null && !found.startsWith(resolve(resolveOwn("zod/package.json"), ".."))) return null;
  // Its ES module, which is the one that the engine has loaded, and from which what is unused can be left out.
  return found ?? resolveOwn(args.path).replace(/\.cjs$/, ".js");
}
