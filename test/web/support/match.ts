import { act, createRandom, type Game, legalActions, makeRecord, start, unwrap } from "knockon";
import { connectFour } from "knockon/games";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { pressElsewhere, settle } from "./app.ts";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
export const logOf = (page: Page) => page.locator(".log .step").allTextContents();
export const discs = (page: Page) => page.locator(".c4-disc[data-piece]").count();

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read);
export const headline = (page: Page) => eventually(() => page.locator(".status-headline").textContent());

export const dropAnywhere = (page: Page) => page.locator('.c4-column[aria-disabled="false"]').first().click();

export async function drop(page: Page, column: number) {
  const { version } = await settle(page);
  await pressElsewhere(page);
  await page.locator(".c4-column").nth(column).click();
  await page.waitForFunction(
    (version) => Number(document.querySelector<HTMLElement>(".match")?.dataset.version) > version,
    version,
  );
}

export function connectFourRecord(columns: number[]) {
  return makeRecord(
    connectFour,
    { seed: "" },
    columns.map((input, turn) => ({ seat: turn % 2, type: "drop", input })),
  );
}

/** Random play, up to and including the first action whose steps are `wanted`. */
export function recordUntil(game: Game, wanted: (steps) => boolean) {
  for (let attempt = 0; attempt < 200; attempt++) {
    const seed = String(attempt);
    const random = createRandom(seed);
    const actions = [];
    for (let { match } = unwrap(start(game, { seats: 2, seed })); !match.outcome; ) {
      const [seat] = match.active;
      const legal = legalActions(game, match, seat);
      const action = legal[random.int(legal.length)];
      const played = unwrap(act(game, match, seat, action));
      actions.push({ seat, ...action });
      if (wanted(played.steps)) return { record: makeRecord(game, { seats: 2, seed }, actions), steps: played.steps };
      match = played.match;
    }
  }
  throw new Error("Random play never gave such steps.");
}

/** Presses one of a game's buttons in the lobby. */
export const fromLobby = (page: Page, game: string, name: string) =>
  page.getByRole("listitem", { name: game }).getByRole("button", { name }).click();
