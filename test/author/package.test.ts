import {
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unwrap } from "knockon";
import { createLobby } from "knockon/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { open, serve, until } from "../client/support.ts";
import { ROOT, run } from "../support/cli.ts";

const SLOW = 600_000;
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const base = mkdtempSync(join(tmpdir(), "knockon-package-"));
const tarball = join(base, "knockon.tgz");
const home = join(base, "home");
const binIn = (folder: string) => join(folder, "node_modules/knockon/bin/knockon.js");

async function succeed(cwd: string, program: string, ...args: string[]) {
  const { code, stdout, stderr } = await run(program, args, { cwd, env: { NO_COLOR: "1" } });
  expect(code, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

async function install(folder: string, source: string) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await succeed(folder, "npm", ...INSTALL, source);
}

/** The app is there, and two bots play a whole match with no fallback, so their workers loaded the game. */
async function expectToPlay(url: string, game: string, bots = ["mcts", "mcts"]) {
  const page = await (await fetch(`${url}/match/any`)).text();
  expect((await fetch(url + /src="([^"]+\.js)"/.exec(page)![1])).headers.get("content-type")).toMatch(/javascript/);
  const lobby = createLobby(url);
  const { id, hostToken } = unwrap(await lobby.create({ game }));
  const client = open({ url, id });
  const fallbacks = new Set();
  client.subscribe(() => client.get().seats.map(({ fallback }) => fallbacks.add(fallback)));
  for (const bot of bots) unwrap(await lobby.addBot(id, hostToken, { bot, iterations: 5, timeMs: 5000, minMs: 0 }));
  await until(() => client.get().status === "over");
  expect([...fallbacks]).toEqual([null]);
  return id;
}

/** A game's file with nothing installed beside it is trained, served and reviewed. */
async function expectLoneGame(folder: string) {
  const knockon = (line: string) => succeed(folder, process.execPath, binIn(folder), ...line.split(" "));
  copyFileSync(join(ROOT, "templates/cards/game.ts"), join(base, "lone.ts"));
  const training = JSON.parse(await knockon("train ../lone.ts --games 4 --fresh --workers 1 --json"));
  expect(training).toMatchObject({ out: "../lone.model.json", saved: { games: 4 } });
  const { url } = await serve(["../lone.ts", "--bot", training.out], folder, binIn(folder));
  const id = await expectToPlay(url, "my-game", ["hard", "lone.model"]);
  const record = await (await fetch(`${url}/api/matches/${id}/record`)).json();
  writeFileSync(join(folder, "match.json"), JSON.stringify(record));
  const review = JSON.parse(await knockon("review match.json --game ../lone.ts --iterations 4 --json"));
  expect(review.actions.map(({ seat }) => seat)).toEqual(record.actions.map(({ seat }) => seat));
}

async function expectShippedModels(folder: string) {
  const script = `
    import { trained } from "knockon/bots";
    import { blocks, connectFour, lanes, maze } from "knockon/games";
    for (const game of [blocks, connectFour, lanes, maze]) await trained(await game.model()).preload(game, 2);`;
  await succeed(folder, process.execPath, "--input-type=module", "-e", script);
  const assets = readdirSync(join(folder, "node_modules/knockon/dist/web/assets"));
  expect(assets.filter((name) => /^model-.*\.json$/.test(name))).toHaveLength(4);
}

beforeAll(async () => {
  // Before version 11, npm builds when it packs whatever it is told, so it packs a copy that has no scripts.
  const copy = join(base, "checkout");
  cpSync(ROOT, copy, { recursive: true, filter: (path) => !/(node_modules|\.git)$/.test(path) });
  const manifest = JSON.parse(readFileSync(join(copy, "package.json"), "utf8"));
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  copyFileSync(join(copy, (await succeed(copy, "npm", "pack", "--silent")).trim()), tarball);
  await install(home, tarball);
}, SLOW);
afterAll(() => rmSync(base, { recursive: true, force: true }));

test("publint finds nothing", async () => {
  expect(await succeed(ROOT, join(ROOT, "node_modules/.bin/publint"), "run", tarball, "--strict")).toContain(
    "All good",
  );
});

test("it trains, serves and reviews a lone .ts game", { timeout: SLOW }, () => expectLoneGame(home));

test("it has a model for each shipped game, in Node and in the app", () => expectShippedModels(home));

test("every entry but knockon/react and knockon/board loads with no React installed", async () => {
  const entries = entriesOf().filter((entry) => !["knockon/react", "knockon/board"].includes(entry));
  await succeed(
    home,
    process.execPath,
    "--input-type=module",
    "-e",
    entries.map((entry) => `import "${entry}";`).join(""),
  );
  expect(readdirSync(join(home, "node_modules"))).not.toContain("react");
});

function entriesOf() {
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  return Object.keys(exports).flatMap((entry) => (entry.endsWith(".json") ? [] : [`knockon${entry.slice(1)}`]));
}

test("each template passes its test and its types, and its build is served", { timeout: SLOW }, async () => {
  const project = join(home, "my-grid");
  await succeed(home, process.execPath, binIn(home), "new", "my-grid", "--template", "grid");
  await succeed(project, "npm", ...INSTALL);
  // All three depend on the same packages, so the other two are made inside the first and use its own.
  for (const template of ["board", "cards"])
    await succeed(project, process.execPath, binIn(project), "new", template, "--template", template, "--from", "1");
  expect(await succeed(project, "npm", "test")).toMatch(/Test Files +3 passed/);

  const lines = entriesOf().map((entry, i) => `export * as entry${i} from "${entry}";`);
  writeFileSync(join(project, "entries.ts"), lines.join("\n"));
  await succeed(project, "npm", "run", "typecheck");
  await succeed(project, "npm", "run", "typecheck", "--", "--module", "preserve", "--moduleResolution", "bundler");

  await succeed(project, "npm", "run", "build");
  const deployed = join(base, "deployed");
  cpSync(join(project, "dist"), deployed, { recursive: true });
  await succeed(deployed, "npm", ...INSTALL);
  const { url } = await serve(["./game.js"], deployed, binIn(deployed));
  await expectToPlay(url, "my-grid");
  const { screens } = await (await fetch(`${url}/screens/index.json`)).json();
  expect(await (await fetch(url + screens["my-grid"].style)).text()).toContain(".garden");
});

// npm installs every development dependency and builds the package from its source, which takes a while.
test.runIf(process.env.CI || process.env.KNOCKON_GIT_INSTALL)(
  "it installs from a git URL",
  { timeout: SLOW },
  async () => {
    const repository = join(base, "checkout");
    copyFileSync(join(ROOT, "package.json"), join(repository, "package.json"));
    await succeed(repository, "git", "init", "--quiet");
    await succeed(repository, "git", "add", "--all");
    await succeed(
      repository,
      "git",
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "commit",
      "-qm",
      "All",
    );
    const folder = join(base, "from-git");
    await install(folder, `git+file://${repository}`);
    await expectLoneGame(folder);
    await expectShippedModels(folder);
    await succeed(folder, process.execPath, binIn(folder), "new", "mine");
    await succeed(join(folder, "mine"), "npm", ...INSTALL);
    await succeed(join(folder, "mine"), "npm", "test");
  },
);
