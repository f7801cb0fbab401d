/** Decks and the user's own cards in the library. */
import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import {
  anotherTab,
  browse,
  hall,
  heading,
  openFiles,
  press,
  pressOption,
  reload,
  showDecks,
  stored,
} from "./librarian";
import { chooseTab, downloadFrom, openStudio, test, uploadTo } from "./studio";

const salt = "card = 'theme'\nname = 'Salt'";
const box = (page: Page, name: string) => page.getByRole("checkbox", { name, exact: true });

async function addCards(page: Page, files: Record<string, string | Buffer>) {
  await press(page, "Deck's options");
  await uploadTo(page, "Add your own cards", files);
  await press(page, "Close");
}

test("two tabs build decks without undoing each other @desktop @firefox", async ({ page, context }) => {
  await openStudio(page);
  await showDecks(page);
  await press(page, "New deck");
  const other = await anotherTab(context);
  await showDecks(other);
  await press(page, "New deck");
  await box(other, "Halls").uncheck();
  await expect(other.getByRole("combobox", { name: "Deck" }).getByRole("option")).toHaveText(["Deck 1", "Deck 2"]);

  await chooseTab(page, "Dungeon");
  await chooseTab(page, "Decks");
  const chosen = page.getByRole("combobox", { name: "Deck" });
  await expect(chosen.locator(":checked")).toHaveText("Deck 2");
  await expect(box(page, "Halls")).toBeChecked();
  await chosen.selectOption("Deck 1");
  await expect(box(page, "Halls")).not.toBeChecked();
});

test("the user's cards outlast their decks, work together, and can be dealt @desktop", async ({ page }) => {
  await openStudio(page);
  await showDecks(page);
  await press(page, "New deck");
  await addCards(page, {
    "den.toml": `card = "room"\nname = "Den"\nmap = '''\n...\n.g.\n...\n'''\n[legend]\ng = { piece = "monster", kind = "gnasher" }`,
    "gnasher.toml": "card = 'monster'\nname = 'Gnasher'",
    "maze.toml": Buffer.from("\uFEFFcard = 'layout'\r\nname = 'Warren'\r\nformula = 'halls'", "utf16le"),
    "salt.toml": salt,
  });
  await box(page, "Salt").uncheck();
  await reload(page);
  await showDecks(page);
  await box(page, "Salt").check();
  await addCards(page, { "salt.toml": `${salt}\ndescription = 'The second'` });
  await expect(box(page, "Salt")).toHaveCount(2);
  await expect(page.locator(".offer:has(:checked)", { hasText: "Salt" })).toContainText("The second");

  await press(page, "Deal from it");
  await page.getByRole("combobox", { name: "Floors" }).selectOption("1");
  await page.getByLabel("Layout").selectOption("Warren");
  await page.getByLabel("Theme").selectOption("Salt");
  await expect(page.getByRole("status", { name: "Dealt" })).toContainText("Rusty Warren");
});

test("a deck, a card or other TOML does not take the place of the dungeon in hand @desktop", async ({
  page,
  designer,
}) => {
  await openStudio(page, hall("Crypt"));
  await openFiles(page, { "salt.toml": salt });
  await expect(page.getByRole("article", { name: "Salt, theme card" })).toBeVisible();

  const deck = "name = 'Salted'\ncards = ['builtin:starter', 'themes/salt.toml']\n[settings]\npuzzles = 6";
  await openFiles(page, { "deck.toml": deck });
  await expect(page.getByRole("alert")).toContainText("Choose a deck with its cards");
  await openFiles(page, { "party.toml": readFileSync("../tests/fixtures/party-1.toml") });
  await expect(page.getByRole("alert")).toContainText("not a sheet, a deck, a card or a collection");
  await openFiles(page, { "deck.toml": deck, "salt.toml": salt });
  await expect(box(page, "Salt")).toBeChecked();

  await browse(page);
  await press(page.getByRole("listitem", { name: "Salted" }), "Options");
  const zip = await downloadFrom(page, "Download");
  await press(page, "Close");
  await pressOption(page, "Salted", "Delete");
  await openFiles(page, { [zip.name]: zip.bytes });
  const decks = async () => (await stored(page)).flatMap(({ kind, content }) => (kind === "deck" ? content : []));
  await expect.poll(decks).toHaveLength(2);
  const [one, other] = await decks();
  expect(one).toMatchObject({ files: { "theme/salt.toml": salt }, settings: { puzzles: 6 } });
  expect(other).toEqual(one);

  await chooseTab(page, "Design");
  await expect(heading(page)).toHaveText("Crypt");
  expect(await designer.sheet()).toBe(hall("Crypt"));
});

test("Generate fits a phone on its side, and cards can be read @phone", async ({ page }) => {
  await openStudio(page);
  await page.setViewportSize({ width: 740, height: 360 });
  await chooseTab(page, "Generate");
  expect((await page.getByRole("application", { name: "Map" }).boundingBox())?.height).toBeGreaterThan(180);
  await page.setViewportSize({ width: 360, height: 740 });
  await chooseTab(page, "Decks");
  const size = await page
    .locator(".card-text")
    .first()
    .evaluate((text) => getComputedStyle(text).fontSize);
  expect(parseFloat(size)).toBeGreaterThan(11);
});
