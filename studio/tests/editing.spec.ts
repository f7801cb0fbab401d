/** An edit does what was asked and no more, and none is dropped. */
import { expect, type Page } from "@playwright/test";
import { openStudio, sheetOf, test } from "./studio";

const hall = ["###########", "#...###...#", "#.@.....!.#", "#...###...#", "###########"];

function withLegend(rows: string[], ...lines: string[]): string {
  return `${sheetOf(rows)}[floor.legend]\n${lines.join("\n")}\n`;
}

/** Types into a field of Details, key by key. */
async function enter(page: Page, label: string, typed: string) {
  const field = page.getByLabel(label, { exact: true }).first();
  await field.selectText();
  await field.pressSequentially(typed);
  await field.press("Enter");
}

const expectNotice = (page: Page, words: string) => expect(page.locator(".toast")).toContainText(words);

/** Keeps every call to the core back until the steps are done, as a very slow check would. */
async function whileTheCoreIsBusy(page: Page, steps: () => Promise<void>) {
  const release = await page.evaluateHandle(() => {
    const calls: [Worker, unknown][] = [];
    const real = Object.getOwnPropertyDescriptors(Worker.prototype).postMessage;
    Worker.prototype.postMessage = function (this: Worker, message: unknown) {
      calls.push([this, message]);
    };
    return () => {
      Object.defineProperty(Worker.prototype, "postMessage", real);
      for (const [worker, message] of calls) worker.postMessage(message);
    };
  });
  await steps();
  await release.evaluate((run) => run());
}

test("an edit on the map keeps comments, layout and unused legend lines", async ({ page, designer }) => {
  const typed = `name   = "Crypt" # ask about the boss\n\n${withLegend(hall, "# for later", "L = {piece='lever', id='l1'}")}`;
  await openStudio(page, sheetOf(hall));
  await designer.show("Sheet");
  await page.getByRole("textbox", { name: "Sheet" }).fill(typed);
  await designer.closeDrawer();
  await designer.place("Spikes", [7, 1]);
  expect(await designer.sheet()).toBe(typed.replace("#...###...#", "#...###^..#"));
  await designer.place("Chest", [1, 1]);
  expect(await designer.sheet()).toMatch(/# ask about the boss[^]*# for later\nL = [^]*"chest"/);
});

test("typing and drawing while a check runs are all kept @desktop", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.show("Sheet");
  await designer.take("Spikes");
  const sheet = page.getByRole("textbox", { name: "Sheet" });
  const type = async (words: string) => {
    await sheet.press("Control+End");
    await sheet.pressSequentially(words);
  };
  await whileTheCoreIsBusy(page, async () => {
    await type("# one\n");
    await designer.tap([1, 1], [3, 1]);
    await type("# two\n");
  });
  await designer.expectVerdict("proven");
  await whileTheCoreIsBusy(page, async () => {
    await designer.tap([7, 1]);
    await type("# thr");
  });
  await designer.expectVerdict("proven");
  await page.keyboard.type("ee");
  const drawn = sheetOf(hall).replace("#...###...#", "#^.^###^..#");
  expect(await designer.sheet()).toBe(`${drawn}# one\n# two\n# three`);
});

test("one brazier is renamed, or all if that is asked @desktop", async ({ page, designer }) => {
  const brazier = '1 = { piece = "fixture", name = "brazier" }';
  await openStudio(page, withLegend(["#111111#", "#@....!#"], brazier));
  await designer.tap([1, 0]);
  await enter(page, "Name", "cold brazier");
  const sheet = await designer.sheet();
  expect(sheet).toMatch(/#[^1]11111#/);
  expect(sheet).toContain(brazier);
  expect(sheet.match(/fixture/g)).toHaveLength(2);
  await designer.tap([3, 0]);
  await page.getByLabel("Change all 5 like it").check();
  await enter(page, "Name", "lamp");
  expect(await designer.sheet()).toBe(sheet.replace('"brazier"', '"lamp"'));
});

test("a room keeps its notes until the last of it is filled in @desktop", async ({ page, designer }) => {
  const rows = ["##########", "#.....####", "#.....####", "#......@!#", "#.....####", "##########"];
  await openStudio(page, `${sheetOf(rows)}[[floor.room]]\nat = [1, 1]\nname = "Nave"\ndescription = "Cold."\n`);
  await designer.take("Rock");
  await designer.drag([1, 1], [2, 2]);
  await designer.expectVerdict("proven");
  await designer.place("Spikes", [4, 4]);
  await designer.place("Select", [5, 1]);
  await expect(page.getByLabel("Description")).toHaveValue("Cold.");
  await designer.take("Rock");
  await designer.drag([1, 1], [5, 4]);
  await expectNotice(page, 'The room "Nave" is gone');
  expect(await designer.sheet()).not.toContain("Nave");
});

test("a renamed thing keeps what needs it, and takes nothing from another @desktop", async ({ page, designer }) => {
  const typed = withLegend(
    ["#@12tmsx.3.4.b.A.:.!#"],
    '1 = { piece = "lever", id = "l1" }',
    '2 = { piece = "lever", id = "l2" }',
    '3 = { piece = "door", opened_by = "l1" }',
    '4 = { piece = "door", opened_by = "l2" }',
    't = { piece = "tool", id = "sickle" }',
    's = { piece = "tool", id = "shovel" }',
    'x = { piece = "tool", id = "axe", grants = "chop" }',
    'b = { piece = "ground", name = "bramble", crossed_with = ["sickle", "chop"] }',
    'm = { piece = "monster", kind = "goblin", carries = "a" }',
  );
  await openStudio(page, typed);
  await designer.expectVerdict("proven");
  await designer.tap([2, 0]);
  await enter(page, "Id", "l2");
  await expectNotice(page, 'Something else is called "l2"');
  await expect(page.getByLabel("Id", { exact: true })).toHaveValue("l1");
  // On its way, this passes through the name that is taken.
  await enter(page, "Id", "l24");
  expect(await designer.sheet()).toBe(typed.replaceAll('"l1"', '"l24"'));

  for (const [x, label, name] of [
    [4, "Id", "scythe"],
    [5, "Carries", "brass"],
    [6, "Id", "spade"],
    [7, "Grants", "hew"],
  ] as const) {
    await designer.tap([x, 0]);
    await enter(page, label, name);
    await expect(page.getByLabel(label, { exact: true })).toHaveValue(new RegExp(name));
    await designer.expectVerdict("proven");
  }
  const sheet = await designer.sheet();
  for (const kept of ['["scythe", "hew"]', 'needs = "brass"', 'id = "spade", grants = "shovel"'])
    expect(sheet).toContain(kept);
});

test("a wire that a door has no room for is refused @desktop", async ({ page, designer }) => {
  const typed = withLegend(
    ["#@%a12.T.N.=.!#"],
    '1 = { piece = "lever", id = "l1" }',
    '2 = { piece = "lever", id = "l2" }',
    'T = { piece = "door", opened_by = "l1", closes_after = 20 }',
    'N = { piece = "door", needs_all = ["a", "l2"] }',
  );
  await openStudio(page, typed);
  for (const [from, to, reason] of [
    [2, 9, "cannot take a small key"],
    [5, 7, 'It has a wire to "l1"'],
    [3, 7, "Only a lever"],
    [3, 11, "takes a small key"],
  ] as const) {
    await designer.place("Wire", [from, 0], [to, 0]);
    await expectNotice(page, reason);
  }
  expect(await designer.sheet()).toBe(typed);
});

test("stairs lead where they did when one of two flights is moved @desktop", async ({ page, designer }) => {
  await openStudio(page, sheetOf(["#######", "#@>.>.#", "#.....#", "#######"], ["#######", "#<.!.<#", "#######"]));
  await designer.expectVerdict("proven");
  await designer.drag([2, 1], [2, 2], [3, 2]);
  await expectNotice(page, "still lead where they did");
  await designer.place("Spikes", [5, 2]);
  await designer.expectVerdict("proven");
  const sheet = await designer.sheet();
  // The flight that moved and the one that it met have a link, and so a glyph of their own.
  expect(sheet).toMatch(/#@\.\.>\.#\n#\.\.[^.>]\.\^#[^]*#[^.<]\.!\.<#/);
  expect(sheet.match(/link = "stairs_1"/g)).toHaveLength(2);
});

test("stamping a square twice changes nothing @desktop", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.place("Key", [1, 1], [1, 1]);
  await designer.place("Locked door", [5, 2], [5, 2]);
  await designer.place("Key", [1, 1]);
  expect(await designer.sheet()).toBe(sheetOf(hall).replace("#...#", "#a..#").replace("@.....!", "@..A..!"));
  await designer.place("Spikes", [1, 1]);
  await expectNotice(page, "took the place of the key");
});

test("a pinch with a brush in hand leaves Redo alone @phone", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.place("Dig", [5, 1]);
  const dug = await designer.sheet();
  await designer.press("Undo");
  const [from = { x: 0, y: 0 }, to = from, other = from] = await designer.pixelsOf([4, 3], [5, 3], [9, 3]);
  await designer.touch([from], [to], [to, other], [from, other]);
  expect(await designer.sheet()).toBe(sheetOf(hall));
  await designer.press("Redo");
  expect(await designer.sheet()).toBe(dug);
});

test("a form takes what is typed, or says why not @desktop", async ({ page, designer }) => {
  const floor = withLegend(
    ["#@L.T.V.!#"],
    'L = { piece = "lever", id = "l1" }',
    'T = { piece = "door", opened_by = "l1", closes_after = 20 }',
    'V = { piece = "chute", to = [1, 1, 0] }',
  );
  const typed = `${floor}[[theme]]\nid = "mine"\npalette = { rock = "#102030" } # slate\n`;
  await openStudio(page, typed);
  await designer.tap([4, 0]);
  await enter(page, "Closes after", "900");
  await expectNotice(page, "900 is not a whole number from 3 to 600");
  await designer.tap([6, 0]);
  await enter(page, "To", "1 7");
  await expectNotice(page, "three whole numbers");
  await enter(page, "To", "1 7 0");
  const changed = typed.replace("[1, 1, 0]", "[1, 7, 0]");
  expect(await designer.sheet()).toBe(changed);

  await designer.tap([8, 0]);
  await designer.show("Sheet");
  await page.keyboard.press("Backspace");
  expect(await designer.sheet()).toBe(changed);

  await designer.show("Details");
  await designer.press("The whole dungeon's details");
  await page.getByRole("region", { name: "Dungeon" }).getByRole("combobox", { name: "Theme" }).selectOption("fire");
  await expectNotice(page, "palette stayed as you typed");
  expect(await designer.sheet()).toContain('id = "fire"\npalette = { rock = "#102030" } # slate');
});

test("undo shows the floor that it changes", async ({ page, designer }) => {
  await openStudio(page, sheetOf(["#@.>#"], ["#<.!#"]));
  await designer.press("Floor 2");
  await designer.place("Spikes", [2, 0]);
  await designer.press("Floor 1");
  await designer.press("Undo");
  await expect(page.getByRole("button", { name: "Floor 2", exact: true })).toHaveAttribute("aria-pressed", "true");
  await expectNotice(page, "Undone on floor 2");
});

test("a lever's tag has the number of its name, and a missing quote is called so @desktop", async ({
  page,
  designer,
}) => {
  await page.addInitScript(() => {
    CanvasRenderingContext2D.prototype.fillText = function (this: CanvasRenderingContext2D, words: string) {
      if (/^L\d$/.test(words)) this.canvas.dataset.lastTag = words;
    };
  });
  await openStudio(page, sheetOf(hall));
  await designer.place("Lever", [1, 1], [3, 3]);
  await designer.place("Erase", [1, 1]);
  expect(await designer.sheet()).toContain("lever_2");
  await expect(designer.map).toHaveAttribute("data-last-tag", "L2");
  await designer.place("Select", [3, 3]);
  await expect(page.getByTitle("Its tag on the map")).toHaveText("L2");
  await designer.show("Sheet");
  await page.getByRole("textbox", { name: "Sheet" }).fill(`name = "Crypt\n${sheetOf(hall)}`);
  await expect(page.getByRole("list", { name: "Faults" })).toContainText("quote");
});

test("every floor can be chosen, and no bar covers the map's top row @phone", async ({ page, designer }) => {
  const shaft = Array.from({ length: 60 }, () => "...");
  const floors = [["@.>"], ...Array.from({ length: 7 }, () => ["<.>"]), ["<.!", ...shaft]];
  await openStudio(page, sheetOf(...floors));
  for (const size of [
    { width: 360, height: 640 },
    { width: 740, height: 360 },
  ]) {
    await page.setViewportSize(size);
    await designer.show("Proof");
    await page.getByRole("combobox", { name: "Floor" }).selectOption("9 of 9");
    const [top] = await designer.pixelsOf([0, -0.5]);
    const bar = await page.getByRole("group", { name: "Floors" }).boundingBox();
    const undo = await page.locator(".history").boundingBox();
    if (!top || !bar || !undo) throw new Error("The map's bars are not shown.");
    expect(top.y).toBeGreaterThan(bar.y + bar.height);
    expect(undo.x).toBeGreaterThan(bar.x + bar.width);
  }
});

test("the cursor frames the square that the keys have moved it to", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.tap([2, 2]);
  await page.keyboard.press("ArrowRight");
  const [middle] = await designer.pixelsOf([3, 2]);
  const box = await page.locator(".cursor").boundingBox();
  expect(box && { x: box.x + box.width / 2, y: box.y + box.height / 2 }).toEqual({
    x: expect.closeTo(middle?.x ?? NaN, 0),
    y: expect.closeTo(middle?.y ?? NaN, 0),
  });
});
