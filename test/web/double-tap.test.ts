import { makeRecord } from "knockon";
import { lanes } from "knockon/games";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { skipBrowser } from "../support/programs.ts";
import { localUrl, PHONE, serveApp, settle, useApp } from "./support/app.ts";
import { button, connectFourRecord, discs, headline, logOf } from "./support/match.ts";

const app = useApp(() => serveApp(["connect-four", "blocks", "maze", "lanes", "examples/big-top/game.ts"]));
const TWO = ["human", "human"];
const shared = (game: string, options = {}) => localUrl({ game, seats: TWO, seed: "taps", options });
const BIG_TOP = localUrl({ game: "big-top", seats: ["human", "random"], seed: "1", timeMs: 20 });
const LANES = makeRecord(lanes, { seed: "taps" }, []);
const WON = connectFourRecord([0, 1, 0, 1, 0, 1, 0]);

/** A page in one state: its address or its saved match, the controls to press on the way, and the part to try. */
interface Scene {
  path?: string;
  record?: { game: string };
  presses?: string[];
  within: string;
}

const SCENES: Record<string, Scene> = {
  "the header": { path: "/replay", within: ".top" },
  "the settings": { path: "/replay", presses: ["Settings"], within: "dialog" },
  "the lobby": { path: "/", within: ".lobby" },
  "the form of a new match": { path: "/", presses: ["Maze>Custom", "Add a seat", "Add a seat"], within: "dialog" },
  "the waiting room": {
    path: "/",
    presses: ["Maze>Invite", "Add a seat", "Create and invite"],
    within: ".sheet:has(.room .badge)",
  },
  "an online match": {
    path: "/",
    presses: ["Connect Four>Play a bot", "Column 1: empty"],
    within: '.match[data-version="2"][data-state="your-turn"] :is(.match-stage, .match-actions)',
  },
  "handing over a seat": { path: "/", presses: ["Connect Four>Play a bot", "Share or leave"], within: "dialog" },
  resigning: { path: shared("connect-four"), presses: ["Resign"], within: "dialog" },
  "Connect Four": { path: shared("connect-four"), within: ".match-stage" },
  Blocks: { path: shared("blocks", { size: 6 }), within: ".match-stage" },
  "the maze, about to push": {
    path: shared("maze"),
    presses: ["Hint"],
    within: '.match-stage:has([data-aimed="true"])',
  },
  "the maze, about to walk": {
    path: shared("maze"),
    presses: ["Push row 2 right"],
    within: ".match:has(.maze-cell) :is(.match-stage, .match-actions)",
  },
  Lanes: { record: LANES, presses: ["I am Player 1"], within: ".match-stage:has([data-option])" },
  "passing the screen": { record: LANES, presses: ["I am Player 1", "Pass"], within: ".handover" },
  "the table's buttons": { path: BIG_TOP, within: '[data-state="your-turn"] .kt-controls' },
  "the table, about to buy": {
    path: BIG_TOP,
    presses: ["Go to the market"],
    within: '[data-state="your-turn"][data-version="1"] .kt',
  },
  "a finished match": { record: WON, within: ".match" },
  "a replay": { path: "/replay/given", record: WON, within: ".match :is(.match-controls, .match-actions)" },
  "the studio": { path: "/studio", within: "main:has(button)" },
};

/** Runs in the page. It finds controls, and notes each click that gets past the guard and each request that changes something. */
function installProbe() {
  const CONTROLS = "button, a[href], summary, [type=radio], [type=checkbox]";
  const nameOf = (control) => (control.ariaLabel ?? (control.textContent || control.parentElement.textContent)).trim();
  const usable = (control) => control.checkVisibility() && !control.matches(':disabled, [aria-disabled="true"]');
  const savedMatches = () => Object.keys(localStorage).filter((key) => key.startsWith("knockon:local:"));
  const probe = {
    clicks: [],
    sent: [],
    nameOf,
    usable,
    /** One of each kind: the cells of a grid differ only in their numbers and contents. */
    controls(within) {
      const all = [...document.querySelectorAll(`:is(${within}) :is(${CONTROLS})`)].filter(usable);
      return new Map(
        all.reverse().map((control) => [
          nameOf(control)
            .replace(/\d+/g, "N")
            .replace(/:.*|[A-Z_]{6}.*/, "")
            .slice(0, 40),
          control,
        ]),
      );
    },
    /** Those that people took. */
    actions: () =>
      savedMatches().flatMap((key) => {
        const { record, seats } = JSON.parse(localStorage[key]);
        return record.actions.filter(({ seat }) => !seats[seat].bot).map(({ type }) => type);
      }),
    matches: () => savedMatches().length,
  };
  document.addEventListener(
    "click",
    ({ target, isTrusted }) => {
      const control = (target as Element).closest(CONTROLS);
      if (isTrusted && control) probe.clicks.push({ control, text: control.textContent });
    },
    true,
  );
  const { fetch } = window;
  window.fetch = (url, init) => {
    if ((init?.method ?? "GET") !== "GET") probe.sent.push(`${init.method} ${url} ${init.body}`);
    return fetch(url, init);
  };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (data.includes('"act"')) probe.sent.push(`act ${data.includes("@resign") ? "@resign" : ""}`);
    send.call(this, data);
  };
  window.probe = probe;
}

/** Goes to a scene without loading the app again. */
async function enter(page: Page, { path, record, presses = [], within }: Scene) {
  const seats = TWO.map((_, seat) => ({ name: `Player ${seat + 1}` }));
  await page.evaluate(() => history.pushState(null, "", "/nowhere"));
  await page.getByText("There is no such page").waitFor();
  await page.evaluate(
    ([path, saved]) => {
      document.querySelector("dialog")?.close();
      localStorage.clear();
      localStorage["knockon:preferences"] = '{"speed":100,"motion":"reduced","strength":"random"}';
      if (saved.record) localStorage["knockon:local:given"] = JSON.stringify(saved);
      dispatchEvent(new Event("storage"));
      history.pushState(null, "", path);
    },
    [path ?? `/local/${record?.game}/given`, { id: "given", at: 0, title: "Match", seats, record }],
  );
  for (const press of presses) {
    await page.waitForFunction(([name, card]) => {
      const buttons = document.querySelectorAll(card ? `[aria-label="${card}"] button` : "button");
      const found = [...buttons].find((one) => probe.nameOf(one) === name && probe.usable(one));
      found?.click();
      return !!found;
    }, press.split(">").reverse());
  }
  await page.waitForFunction(
    (within) =>
      probe.controls(within).size > 0 && !document.querySelector("[data-state=behind]:not([data-kind=replay])"),
    within,
  );
}

/** Two taps 120 ms apart by their own timestamps, however long the machine takes to deliver them. False if they hit no control. */
async function doubleTapper(page: Page) {
  const session = await page.context().newCDPSession(page);
  let clock = 0;
  return async (point: { x: number; y: number }) => {
    clock = Math.max(clock + 1, Date.now() / 1000);
    for (const [at, type] of [
      [0, "touchStart"],
      [0.03, "touchEnd"],
      [0.12, "touchStart"],
      [0.15, "touchEnd"],
    ] as const) {
      const touchPoints = type === "touchStart" ? [point] : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: clock + at });
    }
    const clicked = page.waitForFunction(() => probe.clicks.length > 0, null, { timeout: 1000 });
    if (!(await clicked.catch(() => null))) return false;
    await page.evaluate(() => new Promise(requestAnimationFrame));
    // A button is disabled until its requests have been answered.
    await page.waitForFunction(() => {
      const { isConnected, disabled } = probe.clicks[0]?.control ?? {};
      return !(isConnected && disabled && probe.sent.some((one) => !one.startsWith("act")));
    });
    return true;
  };
}

describe.skipIf(skipBrowser)("a second press", () => {
  test("of any control on any page takes no action twice or unasked, and shows no secret", async () => {
    const page = await app.open("/replay", { viewport: PHONE, hasTouch: true });
    await page.addInitScript(installProbe);
    await page.reload();
    const doubleTap = await doubleTapper(page);
    const faults: string[] = [];
    let tried = 0;
    for (const [title, scene] of Object.entries(SCENES)) {
      await enter(page, scene);
      let changed = false;
      const state = () =>
        page.evaluate(
          (within) =>
            `${location.href} ${[...probe.controls(within).keys()]} ${probe.actions()} ${probe.sent} ${!!document.querySelector("dialog")}`,
          scene.within,
        );
      for (const name of await page.evaluate((within) => [...probe.controls(within).keys()], scene.within)) {
        // Finding the control and measuring it are one call, since the page may change between two.
        const aim = ([within, name]) => {
          const control = probe.controls(within).get(name);
          if (!control) return null;
          document.querySelector(".repeat-shield")?.remove();
          control.scrollIntoView({ block: "nearest", inline: "nearest" });
          probe.clicks.length = probe.sent.length = 0;
          const { x, y, width, height } = control.getBoundingClientRect();
          return {
            point: { x: x + width / 2, y: y + height / 2 },
            actions: probe.actions().length,
            matches: probe.matches(),
          };
        };
        let before;
        let was;
        // Taps miss if the page moves the control, or the last press still guards its spot. They have tested nothing.
        for (let misses = 0; ; misses++) {
          expect(misses, `${title}: ${name} cannot be tapped`).toBeLessThan(5);
          before = changed || misses > 0 ? null : await page.evaluate(aim, [scene.within, name]);
          if (!before) {
            await enter(page, scene);
            before = await (await page.waitForFunction(aim, [scene.within, name])).jsonValue();
          }
          was = await state();
          if (await doubleTap(before.point)) break;
        }
        const found = await page.evaluate((before) => {
          const [first, second] = probe.clicks;
          const taken = [
            ...probe.actions().slice(before.actions),
            ...probe.sent.filter((one) => one.startsWith("act")),
          ];
          return {
            "led to another control": !!second && (second.control !== first.control || second.text !== first.text),
            "took two actions": taken.length > 1 || probe.matches() > before.matches + 1,
            "sent a request twice": new Set(probe.sent).size < probe.sent.length,
            "resigned unasked": taken.join().includes("@resign") && first?.text !== "Yes, resign",
            "showed the other hand": !!document.querySelector('.lanes-hand[data-seat="1"] [data-card]'),
          };
        }, before);
        faults.push(
          ...Object.keys(found)
            .filter((fault) => found[fault])
            .map((fault) => `${title}: ${name} ${fault}`),
        );
        tried++;
        changed = (await state()) !== was;
      }
    }
    expect(faults).toEqual([]);
    expect(tried).toBeGreaterThan(80);
  }, 280_000);

  test("does nothing if its control changes while it is held down", async () => {
    const page = await app.open("/replay");
    await page.addInitScript(installProbe);
    await page.reload();
    await enter(page, SCENES["the waiting room"]);
    await page.evaluate(() => {
      window.copies = [];
      navigator.clipboard.writeText = () => new Promise((finish) => copies.push(finish));
    });
    await button(page, "Copy").hover();
    const { x, y, width, height } = await button(page, "Copy").boundingBox();
    const session = await page.context().newCDPSession(page);
    const clock = Date.now() / 1000;
    const press = { x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 } as const;
    const mouse = (type, at) => session.send("Input.dispatchMouseEvent", { ...press, type, timestamp: clock + at });
    await mouse("mousePressed", 0);
    await mouse("mouseReleased", 0.03);
    await mouse("mousePressed", 0.12);
    await page.evaluate(() => copies[0]());
    await button(page, "Copied").waitFor();
    await mouse("mouseReleased", 0.15);
    expect(await page.evaluate(() => copies.length)).toBe(1);
  });

  test("by a double click or a held key does nothing, and quick presses that are meant all count", async () => {
    const page = await app.open(shared("connect-four"), { reducedMotion: "reduce" });
    const column = (index: number) => page.locator(".c4-column").nth(index);
    await settle(page);
    await column(0).dblclick();
    await settle(page, 0);
    await column(1).focus();
    for (const [version, key] of ["Enter", "3"].entries()) {
      await page.keyboard.down(key);
      await settle(page, version + 1);
      for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key);
      await page.keyboard.up(key);
    }
    expect(await discs(page)).toBe(3);

    // Another spot is open at once, and a script that clicks the same one waits for it.
    for (const [version, index] of [4, 5, 5].entries()) {
      await column(index).click();
      await settle(page, version + 3);
    }
    await button(page, "Previous step").click({ clickCount: 3 });
    expect(await discs(page)).toBe(3);
    await button(page, "Skip to the end").click();

    await button(page, "Resign").dblclick();
    await button(page, "Play on").click();
    await button(page, "Resign").focus();
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await button(page, "Play on").click();
    await headline(page).toBe("Player 1 to play");
    expect(await logOf(page)).toHaveLength(7);
  });
});
