/** Dungeons in the library: nothing that was made is dropped. */
import { expect, type Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  allowRefusals,
  anotherTab,
  append,
  browse,
  hall,
  heading,
  openEntry,
  paste,
  press,
  pressOption,
  refuse,
  reload,
  sheetField,
  skipPicture,
  storageAlert,
  stored,
  storedSheets,
  tile,
  tiles,
} from "./librarian";
import { Party } from "./play-driver";
import { chooseTab, downloadBy, downloadFrom, openStudio, test, uploadTo } from "./studio";

test.beforeEach(({ context }) => allowRefusals(context));

const asksBeforeLeaving = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("each edit is stored as it is made, and its versions outlive a reload @desktop @firefox", async ({
  page,
  designer,
}) => {
  await page.addInitScript(() => {
    if (!isSecureContext) return; // the blank page that a tab starts with
    navigator.storage.persist = () => Promise.resolve(Boolean((document.body.dataset.persists = "asked")));
  });
  await openStudio(page, hall("Hall"));
  const commented = hall("Hall").replace('"Hall"', '"Crypt" # ask about the boss');

  await test.step("place a piece and reload at once: the page asks first, until the piece is stored", async () => {
    await designer.take("Chest");
    await (await sheetField(page)).fill(commented);
    await expect(page.locator("body")).toHaveAttribute("data-persists", "asked");
    await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
    await page.evaluate(() =>
      addEventListener("pointerup", () => {
        document.body.dataset.asks ??= String(!dispatchEvent(new Event("beforeunload", { cancelable: true })));
      }),
    );
    await designer.tap([2, 2]);
    await expect(page.locator("body")).toHaveAttribute("data-asks", "true");
    await expect.poll(() => asksBeforeLeaving(page), { intervals: [10] }).toBe(false);
    await reload(page);
    await expect(heading(page)).toHaveText("Crypt");
    expect(await designer.sheet()).toMatch(/# ask about the boss[^]*#\.1\.{5}#[^]*"chest"/);
  });

  await test.step("reload with the focus still in a field", async () => {
    await designer.show("Details");
    await page.getByLabel("Description").pressSequentially("Damp");
    await expect.poll(async () => (await storedSheets(page)).join()).toContain("Damp");
    await expect(page.getByLabel("Description")).toBeFocused();
    await append(page, "# the last word");
    await reload(page);
    expect(await designer.sheet()).toMatch(/Damp[^]*# the last word/);
  });

  await test.step("go back to the first version, which is an edit like any other", async () => {
    const latest = await designer.sheet();
    await browse(page);
    await pressOption(page, "Crypt", "Versions");
    await page.getByRole("slider", { name: "Version" }).press("Home");
    await press(page, "Go back to it");
    await expect(heading(page)).toHaveText("Hall");
    expect(await designer.sheet()).toBe(hall("Hall"));
    await reload(page);
    await browse(page);
    await pressOption(page, "Hall", "Versions");
    await press(page, "Open a copy");
    await expect(heading(page)).toHaveText(/^Hall \(version \d+\)$/);
    expect(await designer.sheet()).toBe(latest);
  });
});

test("every dungeon that is linked, pasted or dealt stays, however many there are @desktop", async ({
  page,
  designer,
}) => {
  await openStudio(page, hall("Linked"));
  await append(page, "# mine");
  await chooseTab(page, "Generate");
  await page.getByRole("combobox", { name: "Floors" }).selectOption("1");
  await page.getByLabel("Size").selectOption("24x24");
  await page.getByLabel("Layout").selectOption("Halls");
  await page.getByLabel("Seed").fill("Mossy");
  await page.keyboard.press("Enter");
  await press(page, "Deal another");
  await press(page, "Previous deal");
  await expect(page.getByRole("status", { name: "Dealt" })).toContainText("Mossy Halls");
  await press(page, "Edit");
  await expect(heading(page)).toHaveText("Mossy Halls");
  for (let number = 1; number <= 12; number++) await paste(page, hall(`Pasted ${number}`));
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await reload(page);
  await expect(heading(page)).toHaveText("Pasted 12");

  await openEntry(page, "Linked");
  await openEntry(page, "Pasted 1");
  await browse(page);
  await expect(tiles(page)).toHaveCount(14);
  await expect(tile(page, "Mossy Halls")).toContainText("Seed Mossy");
  await openEntry(page, "Linked");
  expect(await designer.sheet()).toBe(`${hall("Linked")}# mine\n`);
  await chooseTab(page, "Generate");
  await expect(page.getByLabel("Seed")).toHaveValue("Mossy");
});

test("tabs see each other's edits, and a real conflict keeps both @desktop @firefox", async ({ page, context }) => {
  await openStudio(page, hall("Earlier"));
  await paste(page, hall("Crypt"));
  const other = await anotherTab(context);
  let expected = hall("Crypt");
  for (let turn = 0; turn < 14; turn++) {
    const tab = turn % 2 === 0 ? page : other;
    await expect(await sheetField(tab)).toHaveValue(expected);
    await append(tab, `# turn ${turn}`);
    expected += `# turn ${turn}\n`;
  }
  await expect(await sheetField(page)).toHaveValue(expected);
  expect((await storedSheets(page)).sort()).toEqual([expected, hall("Earlier")]);

  await refuse(page);
  await append(page, "# stale");
  await expect(storageAlert(page)).toBeVisible();
  await append(other, "# fresh");
  await expect.poll(() => storedSheets(other)).toContain(`${expected}# fresh\n`);
  await refuse(page, false);
  await expect(heading(page)).toHaveText("Crypt (conflicted copy)");
  await append(page, "# more");
  await expect(heading(other)).toHaveText("Crypt");
  await expect
    .poll(async () => (await storedSheets(page)).sort())
    .toEqual([`${expected}# fresh\n`, `${expected}# stale\n# more\n`, hall("Earlier")]);
});

test("a failed write is shown, over dialogs too, until it is mended @desktop @firefox", async ({ page }) => {
  await openStudio(page, hall("Crypt"));
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await refuse(page);
  await append(page, "# precious");
  await expect(storageAlert(page)).toContainText("Your latest work is not stored");
  expect(await asksBeforeLeaving(page)).toBe(true);
  await press(page, "Share");
  const backup = await downloadFrom(page, "Download a backup");
  await reload(page);
  await expect(storageAlert(page)).toBeVisible();
  expect(await storedSheets(page)).toEqual([hall("Crypt")]);

  await refuse(page, false);
  await expect(storageAlert(page)).toBeHidden();
  expect(await storedSheets(page)).toEqual([`${hall("Crypt")}# precious\n`]);
  await browse(page);
  await uploadTo(page, "Restore", { [backup.name]: backup.bytes });
  await expect(page.getByText("The library already had 1.").last()).toBeVisible();
});

test("a newer version's library is left as it is @desktop", async ({ page }) => {
  await openStudio(page, hall("Crypt"));
  await expect.poll(() => storedSheets(page)).toHaveLength(1);
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open("lintel-library", 2).onsuccess = resolve)));
  await append(page, "# too late");
  await expect(storageAlert(page)).toContainText("A newer version of Lintel");
  expect(await storedSheets(page)).toEqual([hall("Crypt")]);
});

test("entries are renamed, copied, deleted, brought back, backed up and restored @phone @firefox", async ({ page }) => {
  await openStudio(page, hall("Crypt"));
  await append(page, "# second version");
  await browse(page);
  await press(tile(page, "Crypt"), "Options");
  await page.getByRole("textbox", { name: "Name" }).fill("Tomb");
  await press(page, "Copy");
  await pressOption(page, "Tomb", "Delete");
  await expect(tiles(page)).toHaveCount(1);
  await press(page, "Undo");
  await pressOption(page, "Tomb (copy)", "Delete");
  await reload(page);
  await expect(heading(page)).toHaveText("Tomb");
  await browse(page, "Deleted");
  await pressOption(page, "Tomb (copy)", "Bring it back");

  const { bytes: backup } = await downloadBy(page.getByRole("button", { name: "Back up" }));
  await chooseTab(page, "All");
  await pressOption(page, "Tomb (copy)", "Delete");
  await chooseTab(page, "Deleted");
  await press(page, "Empty");
  await press(page, "Delete for good");
  await expect.poll(() => stored(page)).toHaveLength(1);
  await append(page, "# since the backup");

  await browse(page);
  await uploadTo(page, "Restore", { "backup.zip": backup.subarray(0, -40) });
  await expect(page.getByRole("alert")).toContainText("damaged");
  await uploadTo(page, "Restore", { "backup.zip": backup });
  await expect(tiles(page)).toHaveCount(3);
  await expect(tile(page, "Tomb (from a backup)")).toBeVisible();
  await pressOption(page, "Tomb (copy)", "Versions");
  await expect(page.getByRole("dialog").getByText("Version 1 of 2")).toBeVisible();
});

test("what is drawn in a playable page is kept, apart from the studio's own work @desktop", async ({
  page,
  context,
  designer,
}, info) => {
  await skipPicture(context);
  await openStudio(page, hall("Gift"));
  await press(page, "Download");
  writeFileSync(info.outputPath("gift.html"), (await downloadFrom(page, "Playable page")).bytes);
  await press(page, "Close");
  await append(page, "# the studio's");
  await page.goto(pathToFileURL(info.outputPath("gift.html")).href);
  await Party.begin(page);
  await chooseTab(page, "Design");
  await designer.place("Chest", [2, 2]);
  const drawn = await designer.sheet();
  await reload(page);
  await chooseTab(page, "Design");
  expect(await designer.sheet()).toBe(drawn);
  await openStudio(page);
  expect(await designer.sheet()).toBe(`${hall("Gift")}# the studio's\n`);
});

test("the first release's store is brought in whole, and once @desktop @firefox", async ({
  page,
  context,
  designer,
}) => {
  type Text = Record<"text" | "name", string>;
  const fixture = readFileSync("../tests/fixtures/studio-store-1.json", "utf8");
  const old = JSON.parse(fixture) as { work: { content: string }; earlier: { content: Text[] } };
  await skipPicture(context);
  await openStudio(page);
  await page.evaluate(
    (json) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("lintel");
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("studio");
          for (const [key, value] of Object.entries(JSON.parse(json) as object)) store.put(value, key);
        };
        opening.onsuccess = resolve;
      }),
    fixture,
  );
  await reload(page);
  expect(await designer.sheet()).toBe(old.work.content);
  await expect
    .poll(async () => (await storedSheets(page)).sort())
    .toEqual([old.work.content, ...old.earlier.content.map(({ text }) => text)].sort());

  await chooseTab(page, "Play");
  const party = new Party(page, false);
  await expect(page.getByRole("tab", { name: "Step by step" })).toHaveAttribute("aria-selected", "true");
  await party.press(/^Continue/);
  await party.expectAt(3, 2);
  await party.press("Menu");
  await party.press(/^Load/);
  await party.expectAt(2, 1);

  await openEntry(page, "Salted", "Decks");
  await expect(page.getByRole("checkbox", { name: "Salt", exact: true })).toBeChecked();
  await expect(page.getByRole("article", { name: "Brine, theme card" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Minimums" })).toContainText(/puzzles \d+ of 9/);

  await browse(page);
  await expect(tiles(page)).toHaveCount(9);
  await pressOption(page, "Deck 1", "Delete");
  await chooseTab(page, "Deleted");
  await press(page, "Empty");
  await press(page, "Delete for good");
  await expect(tiles(page)).toHaveCount(0);
  await reload(page);
  await browse(page);
  await expect(tiles(page)).toHaveCount(8);
});
