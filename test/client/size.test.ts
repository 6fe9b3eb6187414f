import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";

async function bundle(names: string) {
  const stdin = { contents: `export ${names} from "knockon/client";`, resolveDir: ROOT };
  const built = await build({ stdin, bundle: true, minify: true, format: "esm", write: false, metafile: true });
  return {
    bytes: gzipSync(built.outputFiles[0].contents, { level: 9 }).length,
    files: Object.keys(built.metafile.inputs),
  };
}

test("the online client with its player takes under 10 kB gzipped", async () => {
  expect((await bundle("{ connect, createLobby, createPlayer }")).bytes).toBeLessThan(10_000);
});

test("the client imports no package", async () => {
  expect((await bundle("*")).files.filter((file) => file.includes("node_modules"))).toEqual([]);
});
