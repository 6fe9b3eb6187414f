// Takes the manual's pictures into docs/images: those that are named, or else all. Run `npm run build` first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { act, legalActions, makeRecord, situationFor, start, unwrap } from "knockon";
import { easy, medium, runBot } from "knockon/bots";
import { blocks, lanes, maze } from "knockon/games";
import { chromium } from "playwright-core";
import { findChromium } from "./programs.js";

const folder = new URL("../docs/images/", import.meta.url);
const isAsked = (name) => process.argv.length === 2 || process.argv.includes(name);

/**
 * Bots play until steps that are `wanted` leave seat 0 to act, so that a picture survives changes to the rules. Without
 * `wanted`, they play to the end, and seat 0 makes mistakes.
 */
async function playUntil(game, wanted, options = {}) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const setup = { seats: 2, seed: `picture ${attempt}`, options };
    const actions = [];
    for (let { match } = unwrap(start(game, setup)); !match.outcome; ) {
      const [seat] = match.active;
      const question = { situation: situationFor(game, match, seat), legal: legalActions(game, match, seat) };
      const bot = wanted || seat > 0 ? medium : easy;
      const { action } = await runBot({ game, bot, seed: `${actions.length}`, iterations: 20, ...question });
      const played = unwrap(act(game, match, seat, action));
      actions.push({ seat, ...action });
      match = played.match;
      const isThere = wanted ? match.active[0] === 0 && wanted(played.steps, actions.length) : match.outcome;
      if (isThere) return makeRecord(game, setup, actions);
    }
  }
  throw new Error(`No match of ${game.id} reached a position worth a picture.`);
}

const deep = (steps, depth) => steps.some((step) => step.depth >= depth);

const MATCHES = [
  {
    game: lanes,
    colorScheme: "dark",
    wanted: (steps, length) => length > 25 && deep(steps, 3) && steps.at(-1).stateAfter.hands[0].length >= 3,
  },
  { game: blocks, colorScheme: "light", wanted: (steps, length) => length > 20 && steps.length >= 4 && deep(steps, 2) },
  { game: maze, colorScheme: "light", wanted: (_, length) => length >= 12 },
];

const served = [...MATCHES.map(({ game }) => game.id), "examples/big-top/game.ts"];
const server = spawn(process.execPath, ["bin/knockon.js", "serve", ...served, "--port", "0", "--db", ":memory:"], {
  cwd: new URL("..", import.meta.url),
  stdio: ["ignore", "pipe", "inherit"],
});
const [baseURL] = /http:\S+/.exec(await once(server.stdout, "data"));
const browser = await chromium.launch({ executablePath: findChromium() });

async function take(name, path, ready, { colorScheme = "light", saved, press, prepare, width = 1200 } = {}) {
  if (!isAsked(name)) return;
  const page = await browser.newPage({
    baseURL,
    colorScheme,
    reducedMotion: "reduce",
    viewport: { width, height: width / 1.6 },
  });
  if (saved)
    await page.addInitScript((text) => localStorage.setItem("knockon:local:picture", text), JSON.stringify(saved));
  await page.goto(path);
  await prepare?.(page);
  if (press) {
    await page.getByRole("button", { name: press }).click();
    await page.mouse.move(0, 0);
  }
  await page.locator(ready).first().waitFor();
  await page.screenshot({ path: fileURLToPath(new URL(`${name}.png`, folder)) });
  await page.close();
}

/** Waits for the whole review, and shows the first mistake whose better action sets something off. */
async function showMistake(page) {
  await page.locator('.review[data-done="true"]').waitFor({ timeout: 600_000 });
  for (const mistake of await page.locator(".review-mistakes button").all()) {
    await mistake.click();
    if ((await page.locator(".review-better .step").count()) > 3) break;
  }
  await page.locator(".review").evaluate((panel) => panel.scrollTo(0, 0));
  await page.mouse.move(0, 0);
}

try {
  const seats = [{ name: "Guest" }, { name: "Medium bot", bot: "medium", timeMs: 1000 }];
  for (const { game, colorScheme, wanted } of MATCHES.filter(({ game }) => isAsked(game.id))) {
    const saved = { id: "picture", title: game.title, seats, record: await playUntil(game, wanted) };
    await take(game.id, `/local/${game.id}/picture`, '.match[data-state="your-turn"]', { colorScheme, saved });
  }
  await take("review", "/replay/picture?review", ".match-stage [data-suggested]", {
    saved: { id: "picture", title: blocks.title, seats, record: await playUntil(blocks, null, { turns: 12 }) },
    prepare: showMistake,
    width: 1440,
  });
  await take("table", "/local/big-top?seats=human,medium,medium&seed=picture", ".kt-middle [data-offered]", {
    press: "Go to the market",
    width: 1440,
  });
  await take("studio", "/studio", ".studio .badge.good");
} finally {
  await browser.close();
  server.kill();
}
