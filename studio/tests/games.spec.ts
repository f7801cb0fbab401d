/** Games and the cards that they win: none is written over, lost or paid twice. */
import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import {
  allowRefusals,
  anotherTab,
  append,
  browse,
  hall,
  heading,
  openFiles,
  paste,
  press,
  refuse,
  reload,
  showDecks,
  skipPicture,
  storageAlert,
  stored,
  tiles,
} from "./librarian";
import { Party } from "./play-driver";
import { chooseTab, downloadBy, downloadFrom, lintel, openStudio, sheetOf, test, uploadTo } from "./studio";

test.beforeEach(async ({ context }) => {
  await skipPicture(context);
  await allowRefusals(context);
});

async function begin(page: Page, sheet: string, pace?: string): Promise<Party> {
  await openStudio(page, sheet);
  await chooseTab(page, "Play");
  return Party.begin(page, { pace });
}

async function reloadAndContinue(party: Party) {
  await reload(party.page);
  await chooseTab(party.page, "Play");
  await party.press(/^Continue/);
  await expect(party.page.getByRole("region", { name: "Party" })).toBeVisible();
}

async function fromMenu(party: Party, name: string | RegExp) {
  await party.press("Menu");
  await party.press(name);
}

async function gamesIn(page: Page) {
  return (await stored(page)).flatMap(({ kind, content }) => (kind === "game" ? content : []));
}

async function winsIn(page: Page) {
  return (await stored(page)).flatMap(({ kind, content }) => (kind === "collection" ? content.wins : []));
}

test("a game is stored as it goes, and no other game takes its place @desktop @firefox", async ({ page }) => {
  const party = await begin(page, hall("Crypt"));
  await party.walk("SEE");
  await expect.poll(async () => (await gamesIn(page))[0]?.commands).toHaveLength(3);
  await reloadAndContinue(party);
  await party.expectAt(3, 2);

  await fromMenu(party, "Save");
  await party.walk("S");
  await fromMenu(party, /^Load/);
  await party.expectAt(3, 2);
  await party.walk("E");
  await fromMenu(party, "Start again");
  await party.expectAt(1, 1);
  await party.walk("S");
  await fromMenu(party, "Watch the bot");
  await expect(party.tally).toBeVisible();

  const places = [];
  for (let index = 0; index < 5; index++) {
    await browse(page, "Games");
    await expect(tiles(page)).toHaveCount(5);
    await tiles(page).nth(index).getByRole("button").first().click();
    await expect(party.frame).toHaveAttribute("data-at");
    places.push(await party.frame.getAttribute("data-at"));
  }
  expect(places).toEqual(["1,5,1", "1,1,2", "1,4,2", "1,3,3", "1,3,2"]);
});

test("a game in real time is stored as it goes, and a tab that is left idle does not get ahead @desktop", async ({
  page,
  context,
}) => {
  const party = await begin(page, `name = "Long"\n${sheetOf([`@${".".repeat(60)}!`])}`, "Real time");
  const across = async (each: Party) => Number((await each.frame.getAttribute("data-at"))?.split(",")[1]);
  const walkOn = async (each: Party) => {
    const [from, checked] = [await across(each), { intervals: [100] }];
    await each.page.keyboard.down("w");
    await expect.poll(() => across(each), checked).toBeGreaterThan(from + 2);
    await each.page.keyboard.up("w");
    return across(each);
  };
  await walkOn(party);
  const second = new Party(await anotherTab(context), false);
  await chooseTab(second.page, "Play");
  await second.press(/^Continue/);
  await expect.poll(() => across(second)).toBeGreaterThan(1);
  const reached = await walkOn(second);
  await reloadAndContinue(party);
  await expect.poll(() => across(party)).toBeGreaterThanOrEqual(reached - 1);
  expect(await gamesIn(page)).toHaveLength(1);
});

test("a save is found again after an edit, in another dungeon and from a file, with its traps @desktop", async ({
  page,
}) => {
  const trapped = hall("Crypt").replace("#.......#", "#.^...^.#");
  const party = await begin(page, trapped);
  await party.walk("SEE");
  await party.press("Menu");
  const file = await downloadFrom(page, "Download a save");
  await party.press("Save");
  await fromMenu(party, /^Load/);
  await expect(page.getByRole("dialog")).toBeHidden();
  await party.press("Map");
  await expect(page.getByRole("img", { name: "explored, 1 trap found" })).toBeVisible();
  await party.press("Close");

  await append(page, "[[floor.room]]\nat = [1, 1]\nname = 'Nave'");
  await chooseTab(page, "Play");
  await expect(party.frame).toContainText("as it was before you edited it");
  await party.press(/^Load/);
  await party.expectAt(3, 2);

  await paste(page, hall("Other"));
  await chooseTab(page, "Play");
  await party.press("All games");
  await tiles(page).filter({ hasText: "Saved game" }).getByRole("button").click();
  await party.expectAt(3, 2);
  await expect(heading(page)).toHaveText("Crypt");

  const foreign = JSON.parse(readFileSync("../tests/fixtures/save-format-1.json", "utf8")) as object;
  await party.press("Menu");
  await uploadTo(page, "Open a save", { "foreign.json": JSON.stringify(foreign, null, 2) });
  await expect(heading(page)).toHaveText("Untitled dungeon");
  await fromMenu(party, "Save");
  await expect(page.getByText("The game is saved").last()).toBeVisible();
  await reload(page);
  await chooseTab(page, "Play");
  await expect(page.getByRole("button", { name: /^Load/ })).toBeVisible();
  await openFiles(page, { [file.name]: file.bytes });
  await party.expectAt(3, 2);

  await browse(page, "Games");
  await press(tiles(page).filter({ hasText: /Crypt Game/ }), "Options");
  lintel(["replay", "-"], (await downloadFrom(page, "Download")).bytes.toString());
});

test("each game pays its cards once, whatever happens round the win @desktop @firefox", async ({ page }) => {
  const party = await begin(page, hall("Vault", '[[party]]\nrewards = ["builtin:moth", "builtin:mothh"]\n'));
  const win = async (way: string) => {
    await party.walk(way);
    await expect(party.tally.getByRole("article")).toHaveCount(2);
  };

  await test.step("leave during the winning step", async () => {
    await party.walk("EEE");
    await fromMenu(party, "Save");
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.keyboard.press("w");
    await expect
      .poll(async () => (await gamesIn(page)).flatMap(({ commands }) => commands), { intervals: [20] })
      .not.toHaveLength(3);
    await chooseTab(page, "Design");
    await expect.poll(() => winsIn(page)).toMatchObject([{ holding: [{ card: "builtin:moth", count: 2 }] }]);
  });

  await test.step("win again from the save", async () => {
    await reload(page);
    await chooseTab(page, "Play");
    await expect(page.getByRole("button", { name: /^Load/ })).toBeVisible();
    await expect(page.getByRole("button", { name: /^Continue/ })).toBeHidden();
    await party.press(/^Load/);
    await party.expectAt(4, 1);
    await win("E");
    await expect(party.tally).toContainText("already has this game's cards");
  });

  await test.step("win another game by the same steps, with the storage full", async () => {
    await party.press("Play again");
    await party.expectAt(1, 1);
    await refuse(page);
    await win("EEEE");
    await expect(party.tally).toContainText("You win 2 cards for");
    await expect(party.tally).toContainText("“builtin:mothh” names no card");
    await expect(storageAlert(page)).toBeVisible();
    await refuse(page, false);
    await expect(storageAlert(page)).toBeHidden();
    expect(await winsIn(page)).toHaveLength(2);
  });
});

test("the collection holds the cards of every tab, and its own file adds nothing twice @desktop", async ({
  page,
  context,
}) => {
  const other = await anotherTab(context);
  await showDecks(other);
  const party = await begin(page, hall("Vault", '[[party]]\nrewards = ["builtin:moth"]\n'));
  await party.walk("EEEE");
  const collection = async () =>
    (await downloadBy(other.getByRole("button", { name: "Download the collection" }))).bytes.toString();
  const mine = await collection();
  expect(mine).toContain('card = "builtin:moth"\ncount = 4');

  // The program has since added a game to the same file.
  const grown = mine.replace("games = [", 'games = ["later", ').replace("count = 4", "count = 6");
  const fixture = readFileSync("../tests/fixtures/collection-1.toml");
  for (const file of [mine, grown, grown, fixture]) {
    await openFiles(page, { "collection.toml": file });
    await expect(page.getByRole("heading", { name: "Your collection" })).toBeVisible();
  }
  await expect(other.getByText("The starter cards, and 11 won")).toBeVisible();
  expect(await collection()).toMatch(/"builtin:moth"\ncount = 7[^]*Smelling Salts/);
});

test("a double tap on Menu presses nothing in it @phone", async ({ page }) => {
  const party = await begin(page, hall("Crypt"));
  await party.walk("E");
  await party.press("Menu");
  const { x = 0, y = 0 } = (await page.getByRole("button", { name: "Start again" }).boundingBox()) ?? {};
  await party.press("Resume");
  // The page's clock stands still between the taps, however slow the machine is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole("button", { name: "Menu" }).dispatchEvent("click");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.touchscreen.tap(x + 20, y + 20);
  await page.clock.resume();
  await party.press("Resume");
  await party.expectAt(2, 1);
});
