import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT, run } from "../support/cli.ts";

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
].map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));

// A sample is a whole module. After its language, "fragment" says that it is not, "no-run" that it is
// only compiled, and a file's name that the page's other samples import it by that name.
const samples = pages.flatMap(({ path, text }) =>
  [...text.matchAll(/^```(tsx?)( .*)?\n([\s\S]*?)^```$/gm)].flatMap(
    ({ 1: language, 2: marks = "", 3: code, index }) => {
      const line = text.slice(0, index).split("\n").length;
      const name = marks.match(/[\w.-]+\.tsx?/)?.[0] ?? `line-${line}.${language}`;
      const file = `${path.replace(/\W/g, "-")}/${name}`;
      return marks.includes("fragment")
        ? []
        : [{ place: `${path}:${line}`, file, code, runs: !marks.includes("no-run") }];
    },
  ),
);

describe("the manual's samples", () => {
  let folder: string;
  let compiled;

  beforeAll(async () => {
    // Inside the package, so that they import it by its name.
    folder = mkdtempSync(join(ROOT, "tmp-samples-"));
    for (const { file, code } of samples) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), code);
    }
    const compilerOptions = { rootDir: ".", outDir: "out", noEmit: false };
    writeFileSync(
      join(folder, "tsconfig.json"),
      JSON.stringify({ extends: "../tsconfig.json", compilerOptions, include: ["."] }),
    );
    compiled = await run("npx", ["tsc", "-p", folder]);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("compile", () => {
    expect(samples.length).toBeGreaterThan(5);
    expect(compiled).toMatchObject({ code: 0, stdout: "" });
  });

  test.each(samples.filter(({ runs }) => runs))("$place runs", async ({ file }) => {
    const script = join(folder, "out", file.replace(/\.tsx?$/, ".js"));
    const { code, stderr } = await run(process.execPath, [script], { cwd: folder });
    expect(code, stderr).toBe(0);
  });
});

test("the tutorial's game is the shipped Connect Four", () => {
  const shipped = readFileSync(join(ROOT, "src/games/connect-four/classic.ts"), "utf8");
  expect(samples.find(({ file }) => file.endsWith("tutorial-md/game.ts"))?.code).toBe(shipped);
});

test.each(pages)("every link in $path leads to a file and a heading", ({ path, text }) => {
  const links = [...text.replace(/^```[\s\S]*?^```$/gm, "").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  const broken = links.filter(([, target, heading]) => {
    const file = target ? resolve(ROOT, dirname(path), target) : join(ROOT, path);
    if (!existsSync(file) || !heading) return !existsSync(file);
    const headings = readFileSync(file, "utf8").match(/^#+ .*/gm) ?? [];
    return !headings.some(
      (line) =>
        line
          .replace(/^#+ |[^\w\- ]/g, "")
          .replaceAll(" ", "-")
          .toLowerCase() === heading,
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("every file and folder that the architecture page names exists, and it names every folder of src", () => {
  const page = readFileSync(join(ROOT, "docs/architecture.md"), "utf8");
  const files = [...page.matchAll(/`(\w+\/[\w/-]+\.tsx?)`/g)].map(([, file]) => file);
  expect(files.length).toBeGreaterThan(10);
  expect(files.filter((file) => !existsSync(join(ROOT, "src", file)))).toEqual([]);
  const table = page.slice(page.indexOf("Under `src/`"), page.indexOf("lint/layers.js"));
  const folders = [...table.matchAll(/^\| `(\w+)` \|/gm)].map(([, folder]) => folder);
  expect(folders.sort()).toEqual(readdirSync(join(ROOT, "src")).sort());
});
