import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { createServer } from "knockon/server";
import { expect, test } from "vitest";
import { importFile } from "../../src/node/import-file.ts";
import { ROOT, run, scratch } from "../support/cli.ts";

function project(files: Record<string, string>, folder = scratch()) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
const valueIn = async (folder: string) => (await importFile(join(folder, "game.ts"))).default;

test("every kind of file that the rules import is read afresh", async () => {
  const parts = (n: number) => ({
    "a.json": `{ "n": ${n} }`,
    "b.mjs": `export default { n: ${n} };`,
    "c.cjs": `module.exports = { n: ${n} };`,
    "d.js": `export default { n: ${n} };`,
    "e.ts": `export default { n: ${n} as number };`,
  });
  const names = Object.keys(parts(0));
  const imports = names.map((name) => `import ${name[0]} from "./${name}";`).join("");
  const folder = project({ ...parts(1), "game.ts": `${imports} export default [a, b, c, d, e].map(({ n }) => n);` });
  expect(await valueIn(folder)).toEqual([1, 1, 1, 1, 1]);
  expect(await valueIn(project(parts(2), folder))).toEqual([2, 2, 2, 2, 2]);
});

test("the author's tsconfig.json and packages are used, and zod is provided only where there is none", async () => {
  const folder = project({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@cards/*": ["./lib/*"] } } }',
    "lib/deck.ts": "export const size = 52;",
    "node_modules/zod/index.js": 'module.exports = Object.assign(() => {}, { whose: "mine" });',
    "node_modules/dice/package.json": '{ "type": "module", "exports": { "import": "./main.js" } }',
    "node_modules/dice/main.js": "export default import.meta.url.endsWith('/dice/main.js');",
    "game.ts":
      'import { size } from "@cards/deck"; import { whose } from "zod"; import dice from "dice"; export default [size, whose, dice];',
  });
  expect(await valueIn(folder)).toEqual([52, "mine", true]);
  const lone = ["zod", "zod/v4", "zod/mini"].map((name, i) => `import * as z${i} from "${name}";`).join("");
  expect(
    await valueIn(
      project({ "game.ts": `${lone} export default [z0, z1, z2].map((z) => z.int().safeParse(1.5).success);` }),
    ),
  ).toEqual([false, false, false]);
});

test("each file knows where it lies, and may await, require and use Node's modules", async () => {
  const folder = project({
    "lib/words.txt": "fig",
    "lib/words.ts":
      'import { readFileSync } from "node:fs"; export default readFileSync(new URL("words.txt", import.meta.url), "utf8");',
    "lib/where.cjs": '#!/usr/bin/env node\nmodule.exports = require("node:path").basename(__dirname);',
    "game.ts":
      'import where from "./lib/where.cjs"; export default [(await import("./lib/words.ts")).default, where, import.meta.filename];',
  });
  expect(await valueIn(folder)).toEqual(["fig", "lib", join(folder, "game.ts")]);
});

test("imports may lack an ending, be URLs, or be named at run time", async () => {
  const folder = project({ "a.mjs": "export default 1;", "b.ts": "export default 2 as number;" });
  const game = `import a from "./a"; import b from "${pathToFileURL(join(folder, "b.ts"))}";
    const late = ["./b.ts", new URL("b.ts", import.meta.url).href].map(async (name) => (await import(name)).default);
    export default [a, b, ...(await Promise.all(late))];`;
  expect(await valueIn(project({ "game.ts": game }, folder))).toEqual([1, 2, 2, 2]);
});

test("the file that is named may be CommonJS, or lie in a package", async () => {
  const folder = project({
    "node_modules/g/game.cjs": 'exports.default = require("./kind.js").kind;',
    "node_modules/g/kind.js": 'exports.kind = typeof require("knockon").rulebook;',
  });
  expect((await importFile(join(folder, "node_modules/g/game.cjs"))).default).toBe("function");
});

test.each([
  ["\n\nthrow new Error('No cards.');", /lib.ts:3: No cards\./],
  ["\nconst a = ;", /lib.ts:2: Unexpected/],
  ['\nimport "no-such-package";', /lib.ts:2: Could not resolve "no-such-package"/],
  ['import { rulebok } from "knockon";\nrulebok();', /lib.ts:1: No matching export.*rulebok/],
])("a mistake in an imported file has its line: %j", async (text, message) => {
  await expect(valueIn(project({ "my lib.ts": text, "game.ts": 'import "./my lib.ts";' }))).rejects.toThrow(message);
});

test.each([
  ['import * as z from "zod/mini";', "z.object({ size: z._default(z.number().check(z.gte(3)), 5) })"],
  ['import * as z from "zod/v3";', "z.object({ size: z.number().min(3).default(5) })"],
  ['import * as v from "valibot";', "v.object({ size: v.optional(v.pipe(v.number(), v.minValue(3)), 5) })"],
])("options get a form: %s", async (line, options) => {
  const folder = project({
    "game.ts": `${line} import { rulebook } from "knockon";
      export default rulebook().game({ id: "g", version: 1, seats: { min: 1, max: 1 }, options: ${options}, setup: () => ({}), actions: { go: { apply() {} } } });`,
  });
  cpSync(join(ROOT, "node_modules/valibot"), join(folder, "node_modules/valibot"), { recursive: true });
  const app = await createServer({ games: [join(folder, "game.ts")], db: ":memory:", app: false });
  const [game] = (await app.inject("/api/games")).json();
  await app.close();
  expect(game.options.properties.size).toMatchObject({ type: "number", minimum: 3, default: 5 });
});

test("a host may bundle the server to CommonJS", async () => {
  const folder = project({
    "host.js": `import { createServer } from "knockon/server";
      createServer({ games: ["connect-four"], db: ":memory:" }).then(async (app) => {
        console.log((await app.inject("/api/health")).statusCode, (await app.inject("/")).headers["content-type"]);
        await app.close();
      });`,
  });
  mkdirSync(join(folder, "node_modules"));
  for (const [name, target] of [
    ["knockon", ROOT],
    ["libsql", join(ROOT, "node_modules/libsql")],
  ])
    symlinkSync(target, join(folder, "node_modules", name));
  const outfile = join(folder, "host.cjs");
  await build({
    entryPoints: [join(folder, "host.js")],
    outfile,
    bundle: true,
    platform: "node",
    format: "cjs",
    external: ["libsql", "esbuild"],
    logLevel: "error",
  });
  expect(await run(process.execPath, [outfile], { cwd: folder })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^200 text\/html/),
  });
});
