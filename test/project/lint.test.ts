import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratch } from "../support/cli.ts";

const uses = (from: string) => `import { a } from "${from}";\n\nexport const b = a;\n`;
const reads = (value: string) => `export const b = ${value};\n`;

const BREACHES = [
  ["web", uses("node:fs"), "noNodejsModules"],
  ...["core", "kit", "patterns", "bots", "games/lanes"].flatMap((folder) => [
    [folder, reads("Math.random()"), "plugin"],
    [folder, "export const { random } = Math;\n", "plugin"],
    [folder, reads("Date.now()"), "noRestrictedGlobals"],
    [folder, reads("performance.now()"), "noRestrictedGlobals"],
    [folder, reads("document.title"), "noRestrictedGlobals"],
    [folder, reads("process.pid"), "noRestrictedGlobals"],
    [folder, uses("node:fs"), "noNodejsModules"],
  ]),
];

const ALLOWED = [
  ["core", uses("./json.ts")],
  ["games/maze", uses("knockon")],
  ["server", reads("Math.random() + Date.now()")],
];

test("the lint fails on each breach of purity, and on nothing else", async () => {
  const folder = scratch();
  for (const name of ["biome.json", "lint"]) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  const files = [...BREACHES, ...ALLOWED].map(([layer, source, rule], index) => {
    const path = `src/${layer}/case-${index}.ts`;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), source);
    return { path, source, rule };
  });

  const args = ["lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none", "src"];
  const { code, stdout } = await run(join(ROOT, "node_modules/.bin/biome"), args, { cwd: folder });
  expect(code).toBe(1);
  for (const { path, source, rule } of files) {
    const found = stdout.split("\n").filter((line) => line.startsWith("::error") && line.includes(`${path},`));
    if (rule) expect(found.join(), `${path}: ${source}`).toContain(rule);
    else expect(found).toEqual([]);
  }
});

test("the lint fails on each import that the layers do not list, and on no other", async () => {
  const refused = [
    ["core", uses("../server/index.ts")],
    ["core", uses("zod")],
    ["kit", uses("knockon/patterns")],
    ["kit", uses("../core/json/json.ts")],
    ["patterns", uses("knockon/bots")],
    ["bots", uses("../games/maze/index.ts")],
    ["bots", uses("../node/files.ts")],
    ["games/maze", uses("../../core/internal.ts")],
    ["games/maze", uses("knockon/client")],
    ["games/maze", 'export type { Update } from "knockon/client";\n'],
    ["games/maze", 'export const later = import("knockon/client");\n'],
    ["client", uses("knockon/server")],
    ["react", uses("knockon/games")],
    ["lab", uses("knockon/games")],
    ["server", uses("knockon/games")],
    ["server", uses("knockon/client")],
    ["web", uses("knockon/server")],
    ["web/boards/maze", uses("../../ui/index.ts")],
    ["web/boards/maze", uses("../lanes/art.tsx")],
    ["web/boards/maze", uses("../../../board/index.ts")],
    ["unlisted", uses("knockon")],
  ];
  const allowed = [
    ["web/boards/maze", uses("knockon/board")],
    ["web/boards/maze", uses("./art.tsx")],
    ["core/play", uses("../json/json.ts")],
    ["kit", uses("../core/internal.ts")],
    ["games/maze", uses("knockon/kit")],
    ["games/maze", uses("zod")],
    ["server", uses("../protocol/patch.ts")],
  ];
  const folder = scratch();
  const paths = [...refused, ...allowed].map(([layer, source], index) => {
    const path = `src/${layer}/case-${index}.ts`;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), source);
    return path;
  });

  const { code, stderr } = await run(process.execPath, [join(ROOT, "lint/check-layers.js")], { cwd: folder });
  expect(code).toBe(1);
  expect(stderr.match(/^src\S+/gm).sort()).toEqual(paths.slice(0, refused.length).sort());
});
