/** Works the library as its user would, and looks at what the browser has stored. */
import { expect, type BrowserContext, type Locator, type Page } from "@playwright/test";
import type { Entry } from "../src/library/entry";
import { Designer } from "./designer";
import { chooseTab, openStudio, sheetOf, uploadTo } from "./studio";

/** A start, a goal four steps east of it, and room to draw in. */
export function hall(name: string, header = ""): string {
  return `name = "${name}"\n${header}${sheetOf(["#########", "#@...!..#", "#.......#", "#.......#", "#########"])}`;
}

export const heading = (page: Page) => page.getByRole("heading", { level: 1 });
export const storageAlert = (page: Page) => page.getByRole("alert", { name: "Storage" });

export async function press(page: Page | Locator, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await expect(page.getByRole("tablist", { name: "Screens" })).toBeVisible();
}

export async function anotherTab(context: BrowserContext): Promise<Page> {
  const page = await context.newPage();
  await openStudio(page);
  return page;
}

export async function paste(page: Page, text: string): Promise<void> {
  await press(page, "New or open");
  await page.getByLabel("Paste a link").fill(text);
  await press(page, "Open the text");
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** From the Design screen. The dialog stays open if the files are refused. */
export async function openFiles(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  if (!(await page.getByRole("dialog").isVisible())) {
    await chooseTab(page, "Design");
    await press(page, "New or open");
  }
  await uploadTo(page, "Open a file", files);
}

/** The Sheet pane's text, which it shows first. */
export async function sheetField(page: Page): Promise<Locator> {
  const field = page.getByRole("textbox", { name: "Sheet" });
  if (await field.isVisible()) return field;
  await chooseTab(page, "Design");
  await new Designer(page, false).show("Sheet");
  return field;
}

export async function append(page: Page, line: string): Promise<void> {
  const field = await sheetField(page);
  await field.focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(`${line}\n`);
}

export const tiles = (page: Page) => page.getByRole("list", { name: "Entries" }).getByRole("listitem");
export const tile = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });

export async function browse(page: Page, kinds = "All"): Promise<void> {
  await chooseTab(page, "Library");
  await chooseTab(page, kinds);
}

export async function openEntry(page: Page, name: string, kinds = "Dungeons"): Promise<void> {
  await browse(page, kinds);
  await tile(page, name).getByRole("button").first().click();
  await expect(page.getByRole("tablist", { name: "Kinds", exact: true })).toBeHidden();
}

export async function pressOption(page: Page, name: string, option: string): Promise<void> {
  await press(tile(page, name).first(), "Options");
  await press(page.getByRole("dialog"), option);
}

export async function showDecks(page: Page): Promise<void> {
  await chooseTab(page, "Generate");
  await chooseTab(page, "Decks");
}

export function stored(page: Page): Promise<Entry[]> {
  return page.evaluate(
    () =>
      new Promise<Entry[]>((resolve) => {
        const opening = indexedDB.open("lintel-library");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("entries").objectStore("entries").getAll();
          reading.onsuccess = () => resolve(reading.result as Entry[]);
          opening.result.close();
        };
      }),
  );
}

export async function storedSheets(page: Page): Promise<string[]> {
  return (await stored(page)).flatMap(({ kind, content }) => (kind === "dungeon" ? content.text : []));
}

/** Lets `refuse` make a tab's writes fail. Like a real store, it refuses some at once and some as they commit. */
export async function allowRefusals(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- it is applied to its own `this` below
    const { put } = IDBObjectStore.prototype;
    let refusals = 0;
    IDBObjectStore.prototype.put = function (...parameters) {
      if (!sessionStorage.getItem("refuses")) return put.apply(this, parameters);
      if (refusals++ % 2 === 0) throw new DOMException("The quota is used up.", "QuotaExceededError");
      const request = put.apply(this, parameters);
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
}

/** It lasts through a reload. */
export async function refuse(page: Page, refuses = true): Promise<void> {
  await page.evaluate((value) => sessionStorage.setItem("refuses", value), refuses ? "yes" : "");
}

/** For tests that play but do not look: a WebGL that does nothing costs no time, and needs no graphics driver. */
export async function skipPicture(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    const answers: Record<string, (...parameters: unknown[]) => unknown> = {
      getParameter: (name) => (name === WebGL2RenderingContext.VERSION ? "WebGL 2.0" : 4096),
      getShaderPrecisionFormat: () => ({ precision: 23 }),
      getProgramParameter: (_, name) => (name === WebGL2RenderingContext.LINK_STATUS ? 1 : 0),
      getExtension: () => null,
      getProgramInfoLog: () => "",
      getShaderInfoLog: () => "",
    };
    const constants = WebGL2RenderingContext as unknown as Record<string, unknown>;
    const idle = new Proxy(
      {},
      { get: (_, name: string) => (/^[A-Z]/.test(name) ? constants[name] : (answers[name] ?? (() => ({})))) },
    );
    // eslint-disable-next-line @typescript-eslint/unbound-method -- it is applied to its own `this` below
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, ...parameters: [string]) {
      return parameters[0] === "webgl2" ? idle : getContext.apply(this, parameters);
    } as typeof getContext;
  });
}
