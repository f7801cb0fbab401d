import { test as base, expect, type Page } from "@playwright/test";
import { gzipSync } from "node:zlib";

/** Every test also fails on an uncaught error, or on any use of the network. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function linkTo(sheet: string): string {
  return `index.html#sheet=1.${gzipSync(sheet).toString("base64url")}`;
}

/** Opens the studio on a sheet, or on its own example. */
export async function openStudio(page: Page, sheet?: string): Promise<void> {
  await page.goto(sheet === undefined ? "index.html" : linkTo(sheet));
  await expect(page.getByRole("tablist", { name: "Screens" })).toBeVisible();
}

export async function chooseTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name, exact: true }).click();
}
