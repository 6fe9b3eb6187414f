import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratch } from "../support/cli.ts";

const uses = (from: string) => `import { a } from "${from}";\n\nexport const b = a;\n`;
const reads = (value: string) => `export const b = ${value};\n`;

const BREACHES = [
  ["core", uses("../server/index.ts"), "noRestrictedImports"],
  ["core", uses("zod"), "noRestrictedImports"],
  ["kit", uses("knockon/patterns"), "noRestrictedImports"],
  ["patterns", uses("knockon/bots"), "noRestrictedImports"],
  ["bots", uses("../games/maze/index.ts"), "noRestrictedImports"],
  ["games/maze", uses("../../core/json.ts"), "noRestrictedImports"],
  ["client", uses("knockon/server"), "noRestrictedImports"],
  ["react", uses("knockon/games"), "noRestrictedImports"],
  ["lab", uses("knockon/games"), "noRestrictedImports"],
  ["server", uses("knockon/games"), "noRestrictedImports"],
  ["web", uses("knockon/server"), "noRestrictedImports"],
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

test("the lint fails on each breach of a layer or of purity, and on nothing else", async () => {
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
