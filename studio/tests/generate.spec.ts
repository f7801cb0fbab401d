import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { chooseTab, downloadFrom, lintel, openStudio, test, uploadTo } from "./studio";

test("a seed and a size deal the program's dungeon, which can then be edited @desktop", async ({ page, designer }) => {
  await openStudio(page);
  await chooseTab(page, "Generate");
  await page.getByRole("combobox", { name: "Floors" }).selectOption("2");
  await page.getByLabel("Size").selectOption("24x24");
  await page.getByLabel("Layout").selectOption("Cavern");
  await expect(page.getByRole("alert")).toContainText("26");
  await page.getByLabel("Size").selectOption("32x32");
  await page.getByLabel("Seed").fill("Mossy");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status", { name: "Dealt" })).toContainText("Mossy Cavern");
  await designer.press("Edit");
  expect(await designer.sheet()).toBe(
    lintel("generate --seed Mossy --floors 2 --size 32x32 --layout cavern".split(" ")),
  );
});

test("a deck's minimums are counted as it is built, and it deals", async ({ page, designer }) => {
  await openStudio(page);
  await chooseTab(page, "Generate");
  await chooseTab(page, "Decks");
  await designer.press("New deck");
  const layouts = page.getByRole("list", { name: "Minimums" }).getByRole("listitem").first();
  const deal = page.getByRole("button", { name: "Deal from it" });
  await expect(layouts).toHaveText("Layouts 1 of 1");
  await page.getByRole("checkbox", { name: "Halls", exact: true }).uncheck();
  await expect(layouts).toHaveText("Layouts 0 of 1");
  await expect(deal).toBeDisabled();

  await chooseTab(page, "Layout");
  await page.getByLabel("Every card").check();
  await page.getByRole("checkbox", { name: "Moth", exact: true }).check();
  await designer.press("Deck's options");
  await uploadTo(page, "Add your own cards", { "bad.toml": "card = 'room'\nname = 'Bad'" });
  await expect(page.getByRole("alert")).toContainText("map");
  await uploadTo(page, "Add your own cards", { "salt.toml": "card = 'theme'\nname = 'Salt'" });
  await expect(page.getByRole("status", { name: "Deck's standing", includeHidden: true })).toContainText("22 cards");
  expect(Object.keys(unzipSync((await downloadFrom(page, "Download")).bytes)).sort()).toEqual([
    "deck.toml",
    "theme/salt.toml",
  ]);
  await designer.press("Close");
  await deal.click();
  await expect(page.getByRole("status", { name: "Dealt" })).toContainText("Rusty Moth");

  await page.reload();
  await chooseTab(page, "Generate");
  await expect(page.getByRole("combobox", { name: "Deck" })).toContainText("Deck 1");
});
