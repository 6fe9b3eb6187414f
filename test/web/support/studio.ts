import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { button, eventually } from "./match.ts";

export { button, eventually };
export const within = (page: Page, group: string, name: string | RegExp) =>
  page.getByRole("group", { name: group, exact: true }).getByRole("button", { name, exact: true });
export const canvas = (page: Page, x: number, y: number) => within(page, "Shape", new RegExp(`^${x}, ${y}:`));
export const cell = (page: Page, x: number, y: number) => within(page, "Test grid cells", new RegExp(`^${x}, ${y}:`));
export const labelOf = (locator) => eventually(() => locator.getAttribute("aria-label"));
export const textOf = (page: Page, selector: string) => eventually(() => page.locator(selector).innerText());

export async function begin(page: Page, starter: string) {
  await button(page, "New").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${starter} `) })
    .click();
}

export async function exported(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  const path = await download.path();
  return { path, ruleSet: JSON.parse(readFileSync(path, "utf8")) };
}
