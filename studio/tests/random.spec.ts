/** Two tabs edit, open, play and reload at random, on storage that sometimes refuses. All that they made must stay. */
import { createHash } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { Designer } from "./designer";
import {
  allowRefusals,
  anotherTab,
  append,
  browse,
  hall,
  heading,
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
import { chooseTab, openStudio, test } from "./studio";

const seed = process.env.LINTEL_SEED ?? "1";
const stepCount = Number(process.env.LINTEL_STEPS ?? 40);

/** Whole numbers below a bound. Any text is a seed: CI gives the commit's hash. */
function randomFrom(text: string): (bound: number) => number {
  let draws = 0;
  return (bound) => createHash("sha256").update(`${text} ${draws++}`).digest().readUInt32BE() % bound;
}

const dungeon = (name: string) => hall(name, '[[party]]\nrewards = ["builtin:moth"]\n');

test("whatever two tabs do, all that they made is still there @desktop @firefox", async ({ page, context }) => {
  test.setTimeout(stepCount * 15_000);
  await allowRefusals(context);
  await skipPicture(context);
  await openStudio(page, dungeon("First"));
  const tabs = [page, await anotherTab(context)] as const;
  const random = randomFrom(seed);
  const made = { lines: ['name = "First"'], decks: [] as string[], games: 0, saves: 0, wins: 0 };
  /** The column of a chest in the last row, by the line that was typed after it was placed. */
  const chests = new Map<string, number>();

  async function type(tab: Page, line: string) {
    made.lines.push(line);
    await append(tab, line);
  }

  async function play(tab: Page, way: string) {
    await chooseTab(tab, "Play");
    const party = new Party(tab, false);
    const [menu, again] = ["Menu", "Play again"].map((name) => party.frame.getByRole("button", { name }));
    await party.frame.getByRole("button", { name: /^(Begin|Menu|Play again)/ }).waitFor();
    if (await again?.isVisible()) await party.press("Play again");
    else if (await menu?.isVisible()) await party.press("Menu").then(() => party.press("Start again"));
    else await Party.begin(tab);
    await party.expectAt(1, 1);
    await expect(menu ?? party.frame).toBeVisible();
    await party.walk(way);
    made.games++;
    return party;
  }

  const deeds: Record<string, (tab: Page, step: number) => Promise<unknown>> = {
    type: (tab, step) => type(tab, `# line ${step}.`),
    async draw(tab, step) {
      await chooseTab(tab, "Design");
      const [line, column] = [`# drawn ${step}.`, 2 + random(6)];
      await new Designer(tab, false).place("Chest", [column, 3]);
      await type(tab, line);
      chests.set(line, column);
    },
    async open(tab, step) {
      await chooseTab(tab, "Design");
      await paste(tab, dungeon(`Dungeon ${step}`));
      await expect(heading(tab)).toHaveText(`Dungeon ${step}`);
      made.lines.push(`name = "Dungeon ${step}"`);
    },
    async switch(tab) {
      await browse(tab, "Dungeons");
      await tiles(tab)
        .nth(random(1000) % (await tiles(tab).count()))
        .getByRole("button")
        .first()
        .click();
      await tab.getByRole("application", { name: "Map" }).waitFor();
    },
    async deck(tab, step) {
      await showDecks(tab);
      await press(tab, "New deck");
      await press(tab, "Deck's options");
      await tab.getByLabel("Deck's name").fill(`Deck of step ${step}`);
      await press(tab, "Close");
      made.decks.push(`Deck of step ${step}`);
    },
    play: (tab) => play(tab, "SE"),
    async save(tab) {
      const party = await play(tab, "ES");
      await party.press("Menu");
      await party.press("Save");
      const failure = tab.getByRole("dialog").getByText("The game could not be saved.");
      await expect(tab.getByText("The game is saved").or(failure)).toBeVisible();
      if (await failure.isVisible()) await press(tab, "Dismiss").then(() => party.press("Resume"));
      made.saves++;
    },
    async win(tab) {
      await expect((await play(tab, "EEEE")).tally).toContainText("You win 4 cards");
      made.wins++;
    },
    reload,
    refuse: (tab) => refuse(tab),
    mend: (tab) => refuse(tab, false),
  };
  // Deeds are drawn from a bag, so a short run has them all. Typing is the commonest, so that the tabs often collide.
  const bag: string[] = [];
  for (let step = 0; step < stepCount; step++) {
    if (bag.length === 0) bag.push(...Object.keys(deeds), "reload", "type", "type", "type", "type");
    const [which, [name = ""]] = [random(2), bag.splice(random(bag.length), 1)];
    const tab = tabs[which] ?? page;
    await tab.bringToFront();
    await test.step(`${step}: tab ${which} does ${name}`, () => deeds[name]?.(tab, step));
  }

  for (const tab of tabs) await refuse(tab, false);
  for (const tab of tabs) await expect(storageAlert(tab)).toBeHidden();
  await expect(async () => {
    const entries = (await stored(page)).filter(({ isDeleted }) => !isDeleted);
    const texts = entries.flatMap(({ kind, content }) => (kind === "dungeon" ? content.text : []));
    expect(made.lines.filter((line) => !texts.some((text) => text.includes(line)))).toEqual([]);
    for (const [line, column] of chests) {
      const rows = texts.filter((text) => text.includes(line)).map((text) => text.match(/^#[^ ]{7}#$/gm)?.[3]);
      for (const row of rows) expect(row?.[column], line).toMatch(/[^.#]/);
    }
    expect(entries.flatMap(({ kind, name }) => (kind === "deck" ? name : [])).sort()).toEqual(made.decks.sort());
    expect(entries.filter(({ kind }) => kind === "game")).toHaveLength(made.games + made.saves);
    const wins = entries.flatMap(({ kind, content }) => (kind === "collection" ? content.wins : []));
    expect(new Set(wins.flatMap(({ games }) => games)).size).toBe(made.wins);
  }).toPass({ timeout: 20_000 });
});
