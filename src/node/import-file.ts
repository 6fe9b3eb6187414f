// Runs an author's file in Node. Their own files are bundled and run afresh each time, since Node can never forget a
// module that it has loaded. Packages are loaded by Node, so native addons and a package's own files work as usual.
import { existsSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import type { Plugin } from "esbuild";
import { KnockonError } from "knockon";
import { bundle, isInPackage, isPlainResolve, providedZod, resolvePlainly, ZOD } from "./bundle.ts";
import { resolveOwn } from "./own-files.ts";
import { describeError, nameBundle } from "./place.ts";
import { mistakeInRuleFile } from "./rule-files.ts";

export type Exports = Record<string, unknown>;

/** The entry points that rules and bots use. They must be the running engine's, whatever is installed beside the file. */
const ENGINE: Record<string, () => Promise<object>> = {
  knockon: () => import("knockon"),
  "knockon/kit": () => import("knockon/kit"),
  "knockon/patterns": () => import("knockon/patterns"),
  "knockon/testing": () => import("knockon/testing"),
  "knockon/bots": () => import("knockon/bots"),
  "knockon/games": () => import("knockon/games"),
};

export function isCodeFile(name: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(name);
}

/** Runs a user's `.ts` or `.js` file, and its own imports, afresh. */
export async function importFile(path: string): Promise<Exports> {
  const file = resolve(path);
  if (!existsSync(file) || !statSync(file).isFile())
    throw new KnockonError("bad-file", `${path}: there is no such file.`);
  const packages: Exports[] = [];
  const { script, files } = await bundleForNode(file, packages);
  try {
    let exports: Exports = {};
    const code = script.replaceAll(LATE_IMPORT, ".then(() => Object(knockonHost.importLate(");
    const wrapped = `(async (knockonHost, require, knockonMeta) => { "use strict";\n${code}\n})`;
    const run = runInThisContext(wrapped, { filename: nameBundle(file, code), lineOffset: -1 });
    const host = {
      packages,
      metaOf,
      importLate: (name: unknown) => importLate(String(name), file),
      give: (given: Exports) => (exports = given),
    };
    await run(host, createRequire(file), metaOf(file));
    // A CommonJS file's whole `exports` arrives as the default.
    return Object.hasOwn(Object(exports.default), "default") ? (exports.default as Exports) : exports;
  } catch (error) {
    throw new KnockonError("bad-file", (await mistakeInRuleFile(error, files)) ?? describeError(error, file), error);
  }
}

/** How esbuild writes an `import()` whose name is known only at run time. */
const LATE_IMPORT = /\.then\(\(\) => __toESM\((?:__)?require\(/g;

/** Such an import. A relative name counts from `from`, the file that was loaded. */
async function importLate(name: string, from: string): Promise<object> {
  if (Object.hasOwn(ENGINE, name)) return ENGINE[name]();
  const require = createRequire(from);
  const file = require.resolve(name.startsWith("file:") ? fileURLToPath(name) : name);
  if (isBuiltin(file)) return import(file);
  if (file.endsWith(".json")) return { default: require(file) };
  return isInPackage(file) ? import(pathToFileURL(file).href) : importFile(file);
}

/** A file and those of the author's own that it imports, without running any of them. */
export async function filesBehind(
  file: string,
  read?: Set<string>,
): Promise<{ files: readonly string[]; script: string }> {
  return bundleForNode(resolve(file), null, read);
}

function metaOf(filename: string): object {
  const url = pathToFileURL(filename).href;
  const resolveName = (name: string): string => pathToFileURL(createRequire(filename).resolve(name)).href;
  return { url, filename, dirname: dirname(filename), env: process.env, resolve: resolveName };
}

/** A script with no imports or exports, which finds its packages in `knockonHost` and gives it its exports. */
function bundleForNode(file: string, packages: Exports[] | null, read?: Set<string>): ReturnType<typeof bundle> {
  return bundle(
    {
      stdin: {
        contents: `import * as all from ${JSON.stringify(file)}; knockonHost.give(all);`,
        resolveDir: dirname(file),
      },
      platform: "node",
      target: `node${process.versions.node}`,
      conditions: [],
      sourcemap: "inline",
      sourcesContent: false,
      plugins: [loadedByNode(packages)],
      // An import of a name that is only known at run time is then written as `LATE_IMPORT`.
      supported: { "dynamic-import": false },
      // A bundle has one `import.meta`, so each file gets its own, on its first line.
      define: { "import.meta": "knockonMeta", __filename: "knockonMeta.filename", __dirname: "knockonMeta.dirname" },
      edit: (text, path) =>
        `const knockonMeta = knockonHost.metaOf(${JSON.stringify(path)});${text.replace(/^#!/, "//")}`,
    },
    read,
  );
}

/** Has Node import each package, and puts a module in the bundle that passes its exports on. With null, loads none. */
function loadedByNode(packages: Exports[] | null): Plugin {
  return {
    name: "packages",
    setup(build) {
      build.onResolve({ filter: /./ }, async (args) => {
        const { path, kind } = args;
        if (isPlainResolve(args) || kind === "entry-point") return undefined;
        if (path.startsWith("file:")) return { path: fileURLToPath(path) };
        // The file that was named is bundled with its own files, even if it lies in a package.
        if (args.importer === "<stdin>" || (path.startsWith(".") && isInPackage(args.importer))) return undefined;
        let file = isBuiltin(path) || Object.hasOwn(ENGINE, path) ? path : null;
        if (path.startsWith("knockon/")) file ??= resolveOwn(path);
        if (ZOD.test(path)) file ??= await providedZod(build, args);
        if (file === null) {
          const found = await resolvePlainly(build, args);
          // A package that ships TypeScript is bundled like the author's own files.
          if (found === null || !isInPackage(found) || !/\.([cm]?js|node)$/.test(found)) return undefined;
          file = found;
        }
        if (file.endsWith(".json")) return { path: file };
        const isRequired = kind === "require-call" && !Object.hasOwn(ENGINE, path);
        return isRequired || packages === null ? { path: file, external: true } : { path: file, namespace: "package" };
      });

      build.onLoad({ filter: /./, namespace: "package" }, async ({ path }) => {
        const loaded = (await (ENGINE[path]?.() ??
          import(isBuiltin(path) ? path : pathToFileURL(path).href))) as Exports;
        // Node cannot always tell the names that a CommonJS package exports, and test runners offer them all.
        const exports = { ...(isBuiltin(path) ? {} : Object(loaded.default)), ...loaded };
        const place = (packages as Exports[]).push(exports) - 1;
        const lines = Object.keys(exports).map((name, i) => {
          const quoted = JSON.stringify(name);
          return `const e${i} = /* @__PURE__ */ get(${quoted}); export { e${i} as ${quoted} };`;
        });
        return { contents: `const get = (name) => knockonHost.packages[${place}][name];\n${lines.join("\n")}` };
      });
    },
  };
}
