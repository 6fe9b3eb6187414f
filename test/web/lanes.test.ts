import { createRandom } from "knockon";
import { lanesAttack } from "knockon/games";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { recordUntil } from "../lanes/records.ts";
import { skipBrowser } from "../support/programs.ts";
import { checkPage, PHONE, playToEnd, serveFiles, settle, useApp } from "./support/app.ts";

const app = useApp(serveFiles);

const pick = (page: Page, name: string) => page.locator(`[data-pick="${name}"][data-option]`).last();
const version = (page: Page) => page.locator(".match").getAttribute("data-version").then(Number);

/** A match at the visitor's turn. The other seat is a person too, so that nothing follows the visitor's action. */
async function resume(record, options = {}) {
  const page = await app.resume(record, ["human", "human"], options);
  await page.getByRole("button", { name: "I am Player 1" }).click();
  await settle(page);
  return page;
}

/**
 * Notes what `look` sees, whenever that changes, at every frame and every change of the page. Animations are
 * noted as they start and end, so that none is missed on a busy machine.
 */
async function film(page: Page, look: string) {
  await page.evaluate(`{
    const frames = (window.film = []);
    const note = (text) => frames.at(-1) === text || frames.push(text);
    let last;
    const look = () => { const now = String(${look}); if (now !== last) note((last = now)); };
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
      const animation = animate.apply(this, args);
      const name = this.dataset.piece ?? this.dataset.card;
      if (name) {
        note("start " + name);
        animation.finished.then(() => note("end " + name), () => {});
      }
      return animation;
    };
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
    (function frame() { look(); requestAnimationFrame(frame); })();
  }`);
  return async () => {
    await page.locator(".handover").waitFor();
    return (await page.evaluate("window.film")) as string[];
  };
}

/** An attack by seat 0 on a drone with no ability or ward near it, which `kills` it or takes some of its hull. */
function attackThat(kills: boolean) {
  return recordUntil((state, legal) => {
    if (state.mines.length > 0 || state.drones.some(({ card }) => card === "bulwark")) return undefined;
    for (const { type, input } of legal) {
      const [attacker, target] = [input?.drone, input?.target].map((id) =>
        state.drones.find((drone) => drone.id === id),
      );
      if (type !== "attack" || attacker.card !== "hornet" || !["sentry", "echo", "jammer"].includes(target?.card))
        continue;
      const left = target.hull + target.shield - lanesAttack(state, attacker);
      if (kills ? left <= 0 : left > 0 && left < target.hull) return { attacker, target, left };
    }
    return undefined;
  });
}

const interception = () =>
  recordUntil((state, legal) => state.drones.length > 5 && legal[0].type === "intercept" && legal[0].input);

describe.skipIf(skipBrowser)("the board of Lanes", () => {
  test("Resupply with two Echo drones plays as five steps, which add 3, 1, 1, 1 and 1 cards to the hand", async () => {
    const { record, state } = recordUntil(
      ({ drones, hands }, legal) =>
        drones.filter(({ card }) => card === "echo").length === 2 &&
        hands[0].length <= 4 &&
        legal.some(({ input }) => input?.card === "resupply"),
      {
        firstDeck: "bastion",
        allowed: ({ input }, seat) =>
          (seat === 0 ? input?.card && !["resupply", "railgun"].includes(input.card) : !input) || false,
      },
    );
    const page = await resume(record);
    const lines = await page.locator(".log .step").count();
    await page.getByRole("button", { name: "Pause" }).click();
    await pick(page, "card resupply").click();
    await pick(page, "play").click();

    const growth = [];
    let held = state.hands[0].length - 1;
    for (let step = 1; step <= 5; step++) {
      await page.getByRole("button", { name: "Next step" }).click();
      await expect.poll(() => page.locator(".log .step").count()).toBe(lines + step);
      const now = await page.locator(".lanes-hand li").count();
      growth.push(now - held);
      held = now;
    }
    expect(growth).toEqual([3, 1, 1, 1, 1]);
    await page.locator(".handover").waitFor();
    expect(await page.locator(".log .step").count()).toBe(lines + 5);

    await page.locator(".log .step").last().hover();
    await expect.poll(() => page.locator(".lanes [data-highlight]").getAttribute("data-piece")).toMatch(/^echo/);
  });

  test("a whole game against a bot is played through the page", async () => {
    const random = createRandom("clicks");
    const page = await app.open("/local/lanes?seats=human,greedy&seed=whole&time=30000");
    await playToEnd(page, async () => {
      const before = await version(page);
      while ((await version(page)) === before && (await page.locator(".match[data-state=your-turn]").count())) {
        const options = await page
          .locator(".lanes [data-option]")
          .evaluateAll((all) => all.map((one) => one.dataset.pick));
        const rest = options.filter((name) => name !== "pass");
        const name = rest.includes("ship") ? "ship" : random.pick(rest.length > 0 ? rest : options);
        // Cards overlap, and drones stand on lanes: the top left corner of each is always free.
        await pick(page, name).click({ position: { x: 6, y: 6 } });
      }
    });
    expect(await page.locator(".lanes-ship[data-wrecked]").count()).toBe(1);
    await checkPage(page);
  }, 120_000);

  test("hull does not drop before the attack has played, and a preview foretells it", async () => {
    const { record, found } = attackThat(false);
    const { attacker, target, left } = found;
    const page = await resume(record, { speed: 2 });
    await pick(page, attacker.id).click();
    await pick(page, target.id).hover();
    expect(await page.locator(".lanes-forecast").textContent()).toBe(`−${target.hull + target.shield - left}`);
    const frames = await film(
      page,
      `"hull " + document.querySelector('[data-piece="${target.id}"] [data-stat=hull]').textContent`,
    );
    await pick(page, target.id).click();
    expect((await frames()).slice(0, 4)).toEqual([
      `hull ${target.hull}`,
      `start ${attacker.id}`,
      `end ${attacker.id}`,
      `hull ${left}`,
    ]);
  });

  test("a destroyed drone is animated before it leaves the page", async () => {
    const { record, found } = attackThat(true);
    const { attacker, target } = found;
    const page = await resume(record, { speed: 2 });
    await pick(page, attacker.id).click();
    const frames = await film(page, `document.querySelector('[data-piece="${target.id}"]') ? "there" : "gone"`);
    await pick(page, target.id).click();
    const [first, second] = [attacker, target].map(({ id }) => [`start ${id}`, `end ${id}`]);
    expect((await frames()).slice(0, 6)).toEqual(["there", ...first, ...second, "gone"]);
  });

  test("a played card does not flash back into the hand", async () => {
    const { record } = recordUntil(
      ({ round, hands }) => round === 1 && hands[0].filter((card) => card === "dart").length === 1,
    );
    const page = await resume(record, { speed: 2 });
    await pick(page, "card dart").click();
    const seen = `[...document.querySelectorAll("[data-card=dart]")].some((card) => getComputedStyle(card).opacity > 0.99)`;
    const frames = await film(page, seen);
    await pick(page, "lane 1").click();
    expect((await frames()).filter((frame) => !frame.includes(" "))).toEqual(["true", "false"]);
    expect(await page.locator("[data-card=dart]").count()).toBe(0);
  });

  test("the other side's card is held up before it takes effect, and a spectator sees no hand", async () => {
    const page = await app.open("/local/lanes?seats=greedy,greedy&seed=watch&time=30000", { speed: 1 });
    const shown = await page.waitForFunction(() => {
      const card = document.querySelector(".lanes-spotlight");
      const name = card && getComputedStyle(card).opacity > 0.5 && card.querySelector(".lanes-card-name")?.textContent;
      return name && { name, pieces: document.querySelectorAll(".lanes-field [data-piece]").length };
    });
    const { name, pieces } = await shown.jsonValue();
    expect(pieces).toBe(0);
    await page.locator(".log .step", { hasText: name }).first().waitFor();
    expect(await page.locator(".lanes-hand [data-card]").count()).toBe(0);
    expect(await page.locator(".lanes-back").count()).toBeGreaterThan(2);
  });

  test("an interception is answered from the keyboard", async () => {
    const { record, found } = interception();
    const page = await resume(record);
    expect(await page.locator(".lanes-ask").textContent()).toMatch(/attacks your ship for \d+/);
    expect(await page.locator(".lanes-drone[data-attacking]").count()).toBe(1);
    await checkPage(page);
    await pick(page, found).press("Enter");
    await page.locator(".log .step", { hasText: "intercepts" }).last().waitFor();
    expect((await settle(page, record.actions.length)).version).toBe(record.actions.length + 1);
  });

  test("the keyboard goes from a card to its lanes, and Escape puts the card back", async () => {
    const { record } = recordUntil(({ round, hands }) => round === 1 && hands[0].includes("dart"));
    const page = await resume(record);
    const focused = () => page.evaluate(() => document.activeElement.dataset.pick);
    await pick(page, "card dart").press("Enter");
    await expect.poll(focused).toBe("lane 0");
    await page.keyboard.press("Escape");
    expect(await page.locator(".lanes-lane-target").count()).toBe(0);
    await pick(page, "card dart").press("Enter");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.locator('[data-lane="1"] [data-piece^=dart]').waitFor();
  });

  test("on a phone, a tap on a target shows what would follow, and Confirm takes the action", async () => {
    const { record, found } = attackThat(true);
    const page = await resume(record, { viewport: PHONE, hasTouch: true });
    await pick(page, found.attacker.id).tap();
    await pick(page, found.target.id).tap();
    expect(await page.locator(".lanes-forecast").textContent()).toBe("✕");
    expect(await version(page)).toBe(record.actions.length);
    await checkPage(page);
    await page.getByRole("button", { name: "Confirm" }).tap();
    await page.locator(`[data-piece="${found.target.id}"]`).waitFor({ state: "detached" });
  });

  test('a "you may" ability asks in words, and the decks can be looked through', async () => {
    const { record } = recordUntil((_state, legal) => legal[0].type === "@may", { firstDeck: "bastion" });
    const page = await resume(record);
    expect(await page.locator(".lanes-ask").textContent()).toBe("Use Dynamo?");
    await page.getByRole("button", { name: "Decks" }).click();
    expect(await page.locator(".lanes-deck li", { hasText: "Resupply" }).count()).toBe(2);
    await checkPage(page);
    await page.keyboard.press("Escape");
    await pick(page, "yes").click();
    await page
      .locator(".log .step", { hasText: "Dynamo overloads (1 damage to Player 1's ship, Player 1 gets 2 energy)" })
      .last()
      .waitFor();
    const entry = page.locator(".entry").last();
    expect(await entry.locator(".step").first().textContent()).toBe("Player 1 uses Dynamo");
    expect(await entry.locator(".step-cause").first().textContent()).toMatch(/^Set off by: Round \d+ starts$/);
  });
});
