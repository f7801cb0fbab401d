import { test as base, expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { Designer } from "./designer";

/** Every test also fails on an uncaught error, or on any use of the network. */
export const test = base.extend<{ designer: Designer }>({
  designer: ({ page, hasTouch }, use) => use(new Designer(page, hasTouch)),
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

/** Presses the button whose name starts so, and gives the file that it downloads. */
export async function downloadFrom(page: Page, name: string): Promise<{ name: string; bytes: Buffer }> {
  const started = page.waitForEvent("download");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Presses the button whose name starts so, and chooses files with these names and contents. */
export async function uploadTo(page: Page, name: string, files: Record<string, string | Buffer>): Promise<void> {
  const opened = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
  await (
    await opened
  ).setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    })),
  );
}

export function sheetOf(...floors: string[][]): string {
  return floors.map((rows) => `[[floor]]\nmap = '''\n${rows.join("\n")}\n'''\n`).join("");
}

/** Runs the program, with this build of the page. */
export function lintel(words: string[], input = ""): string {
  const env = { ...process.env, LINTEL_STUDIO: "dist/index.html" };
  return execFileSync(process.env.LINTEL ?? "../build/lintel", words, { input, env, encoding: "utf8", stdio: "pipe" });
}
