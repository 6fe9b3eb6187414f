import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";

async function weigh(...layers: string[]) {
  const contents = layers.map((layer) => `export * from "./src/${layer}/index.ts";`).join("\n");
  const stdin = { contents, resolveDir: ROOT };
  const built = await build({ stdin, bundle: true, minify: true, format: "esm", write: false, metafile: true });
  return {
    bytes: gzipSync(built.outputFiles[0].contents, { level: 9 }).length,
    files: Object.keys(built.metafile.inputs),
  };
}

test("the whole client adds under 6 kB gzipped to the core, and imports no package", async () => {
  const [core, both] = [await weigh("core"), await weigh("core", "client")];
  expect(both.files.filter((file) => !/^(src\/(core|client|protocol)\/|<stdin>)/.test(file))).toEqual([]);
  expect(both.bytes - core.bytes).toBeLessThan(6000);
});
