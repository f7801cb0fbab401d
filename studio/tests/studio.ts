import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { firefoxDownloads } from "../playwright.config";
import { Designer } from "./designer";

/** Every test also fails on an uncaught error, or on any use of the network. */
export const test = base.extend<{ designer: Designer }>({
  designer: ({ page, hasTouch }, use) => use(new Designer(page, hasTouch)),
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) faults.push(request.url());
    });
    await use(context);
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

/** Presses a button, and gives the file that it downloads. */
export async function downloadBy(button: Locator): Promise<{ name: string; bytes: Buffer }> {
  if (test.info().project.name === "firefox") return downloadInFirefox(button);
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Playwright does not hear of a download there. The file is empty until it is complete. */
async function downloadInFirefox(button: Locator) {
  await rm(firefoxDownloads, { recursive: true, force: true });
  await mkdir(firefoxDownloads);
  await button.click();
  const file = { name: "", bytes: Buffer.of() };
  await expect(async () => {
    file.name = (await readdir(firefoxDownloads)).find((name) => !name.endsWith(".part")) ?? "";
    file.bytes = await readFile(join(firefoxDownloads, file.name));
    expect(file.bytes.length).toBeGreaterThan(0);
  }).toPass({ timeout: 60_000 });
  return file;
}

/** By the dialog's button whose name starts so. */
export function downloadFrom(page: Page, name: string): Promise<{ name: string; bytes: Buffer }> {
  return downloadBy(page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${name}`) }));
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
