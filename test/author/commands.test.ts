import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { knockon, scratch } from "../support/cli.ts";

const FROM = ["--from", "^1.0.0"];

async function expectRefusal(cwd: string, args: string[], message: RegExp) {
  const { code, stderr } = await knockon(args, { cwd });
  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
}

test("new names the game after its folder", async () => {
  const cwd = scratch();
  const { stdout } = await knockon(["new", "games/Château siege", "--template", "cards", ...FROM], { cwd });
  const read = (name: string) => readFileSync(join(cwd, "games/Château siege", name), "utf8");
  expect(stdout).toContain('cd "games/Château siege"');
  expect(read("game.ts")).toContain('id: "chateau-siege",\n  title: "Château Siege"');
  expect(JSON.parse(read("package.json"))).toMatchObject({
    name: "chateau-siege",
    dependencies: { knockon: "^1.0.0" },
  });
  expect(read(".gitignore")).toContain("node_modules");
});

test("new refuses a bad name, template or place, and touches nothing", async () => {
  const cwd = scratch({ file: "mine" });
  await expectRefusal(cwd, ["new", "."], /not empty/);
  await expectRefusal(cwd, ["new", "file"], /a file, not a folder/);
  await expectRefusal(cwd, ["new", "file/below"], /file\/below/);
  await expectRefusal(cwd, ["new", "???"], /game's id/);
  await expectRefusal(cwd, ["new", "ok", "--template", "dice"], /board, cards, grid/);
  expect(readdirSync(cwd)).toEqual(["file"]);
});

test("build names a mistake's line, and never writes over what is not a build", async () => {
  const cwd = join(scratch(), "mine");
  await knockon(["new", cwd, ...FROM]);
  await expectRefusal(cwd, ["build", "game.ts", "--out", ".", ...FROM], /not a build's/);
  await expectRefusal(cwd, ["build", "game.ts", "--board", "none.tsx"], /none\.tsx: there is no such file/);
  await expectRefusal(cwd, ["build", "none.ts"], /no such file/);
  writeFileSync(join(cwd, "broken.tsx"), 'import "./board.css";\nimport "./missing.css";');
  await expectRefusal(cwd, ["build", "game.ts", "--board", "broken.tsx"], /broken\.tsx:2: .*missing\.css/);
  writeFileSync(join(cwd, "named.tsx"), "export function Board() {}");
  await expectRefusal(cwd, ["build", "game.ts", "--board", "named.tsx"], /named\.tsx: .*export default/);
  writeFileSync(join(cwd, "empty.tsx"), "");
  await expectRefusal(cwd, ["build", "game.ts", "--board", "empty.tsx"], /empty\.tsx: .*export default/);
  expect(existsSync(join(cwd, "dist"))).toBe(false);

  expect((await knockon(["build", "game.ts", ...FROM], { cwd })).code).toBe(0);
  const board = readFileSync(join(cwd, "dist/game.board.js"), "utf8");
  mkdirSync(join(cwd, "dist/data"));
  for (const name of ["board.tsx", "board.css"]) {
    const text = readFileSync(join(cwd, name), "utf8").replaceAll("\n", "\r\n");
    writeFileSync(join(cwd, name), Buffer.from(`\ufeff${text}`, "utf16le"));
  }
  expect((await knockon(["build", "game.ts", ...FROM], { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, "dist/game.board.js"), "utf8")).toBe(board);
  expect(existsSync(join(cwd, "dist/data"))).toBe(true);
});
