/** State, conditions and forced moves, and graph sheets, in the Design screen. */
import { expect, type Page } from "@playwright/test";
import { namesUsedIn, renamedIn, withTermToggled } from "../src/core/language";
import { openStudio, sheetOf, test } from "./studio";

const corridor = ["#############", "#@..........#", "#...####+####", "#...####!####", "#############"];

const temple = `[settings]
respawn = "start" # for the ledge

[state]
water = ["high", "low"]
bombs = { start = 1, most = 3 }

${sheetOf(["###########", "#@0_#######", "#....G.wW!#", "#..V#######", "###########"])}
[floor.legend]
V = { piece = "control", name = "valve", verb = "Turn", does = "cycle water" }
0 = { piece = "crate" }
_ = { piece = "pressure_plate", id = "low" }
G = { piece = "door", open_while = "low or water == low" }
w = { piece = "water", present_while = "water != low" }
W = { piece = "door", costs = { bombs = 1 } }

[[floor.room]]
at = [1, 1]
resets = true
seals_until = "low or water == low"
`;

const caves = `[state]
health = { start = 4, most = 4 }

[[area]]
id = "landing"
things = ["start"]

[[area]]
id = "shaft"
things = [{ piece = "tool", id = "boots" }]

[[area]]
id = "lair"
things = ["goal"]

[[passage]]
from = "landing"
to = "shaft"

[[passage]]
from = "shaft"
to = "lair"
when = "boots"
costs = { health = 3 }
`;

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

async function enter(input: ReturnType<typeof field>, typed: string) {
  await input.selectText();
  await input.pressSequentially(typed);
  await input.press("Enter");
}

test("names are told from values and keywords, and a term joins a condition or leaves it @desktop", () => {
  expect(namesUsedIn(["not (low or water == low) and bombs>=2", "cycle cycle", "air-=1"])).toEqual([
    "low",
    "water",
    "bombs",
    "cycle",
    "air",
  ]);
  const written = "low and water != low and lower";
  expect(renamedIn(written, { from: "low", to: "down" })).toBe("down and water != low and lower");
  expect(renamedIn(written, { from: "low", to: "dry", valueFor: "water" })).toBe("low and water != dry and lower");
  expect(withTermToggled("a or b", "c")).toBe("(a or b) and c");
  expect(withTermToggled("(a and b) and c", "c")).toBe("(a and b)");
  expect(withTermToggled("a or b and c", "c")).toBe("(a or b and c) and c");
  expect(withTermToggled("a", "a")).toBeUndefined();
});

test("an edit on the map keeps the state, respawning and a room's rules @desktop", async ({ page, designer }) => {
  await openStudio(page, temple);
  await designer.expectVerdict("proven");
  await designer.place("Dig", [2, 0]);
  expect(await designer.sheet()).toBe(temple.replace("###########\n#@", "##.########\n#@"));
  // The floor grows west, so the room's table is written again.
  await designer.tap([-1, 1]);
  const grown = await designer.sheet();
  for (const line of temple.split("\n").filter((each) => / = /.test(each) && !each.startsWith("at")))
    expect(grown).toContain(line);
  expect(grown).toContain("at = [3, 1]");
});

test("a rename follows a name into conditions, effects and costs @desktop", async ({ page, designer }) => {
  await openStudio(page, temple);
  await designer.tap([3, 1]);
  await enter(field(page, "Id"), "two words");
  await expect(page.locator(".toast")).toContainText("cannot stand there");
  await enter(field(page, "Id"), "slab");
  await designer.press("The whole dungeon's details");
  const variable = (number: number) => page.getByRole("group", { name: `Variable ${number}` });
  await enter(variable(1).getByLabel("Values"), "high, dry");
  await enter(variable(1).getByLabel("Name"), "tide");
  await enter(variable(2).getByLabel("Name"), "kegs");
  const renamed = await designer.sheet();
  for (const words of [
    'tide = ["high", "dry"]',
    'does = "cycle tide"',
    'open_while = "slab or tide == dry"',
    'present_while = "tide != dry"',
    "costs = { kegs = 1 }",
    'seals_until = "slab or tide == dry"',
  ])
    expect(renamed).toContain(words);
  await designer.expectVerdict("proven");
});

test("the state, respawning and a room's rules are set in forms, and a slip is marked", async ({ page, designer }) => {
  await openStudio(page, sheetOf(corridor));
  await designer.show("Details");
  await field(page, "Add to the state").selectOption("A count");
  await enter(page.getByRole("group", { name: "Variable 1" }).getByLabel("Name"), "bombs");
  await enter(field(page, "Starts at"), "2");
  await page.getByRole("combobox", { name: "Respawn" }).selectOption("Start");
  await designer.closeDrawer();
  await designer.tap([2, 2]);
  await page.getByRole("checkbox", { name: "Resets" }).check();
  await enter(field(page, "Seals until"), "bombs >= 1 and bomds");
  const slip = page.getByRole("note", { name: "Slip" });
  await expect(slip.locator("mark")).toHaveText("bomds");
  await expect(slip).toContainText('Did you mean "bombs"');
  await enter(field(page, "Seals until"), "bombs >= 1");
  await designer.expectVerdict("proven");
  await expect(slip).toHaveCount(0);
  const sheet = await designer.sheet();
  for (const words of ["start = 2", 'respawn = "start"', "resets = true", 'seals_until = "bombs >= 1"'])
    expect(sheet).toContain(words);
});

test("effects, costs, ranges and leaps are typed into their fields @desktop", async ({ page, designer }) => {
  await openStudio(page, temple);
  await designer.tap([3, 3]);
  await enter(field(page, "Does"), "cycle water, bombs += 2");
  await page.getByText("More fields").click();
  await enter(field(page, "Costs"), "water = 1");
  await expect(page.getByRole("note", { name: "Slip" }).locator("mark")).toHaveText("water");
  await enter(field(page, "Costs"), "bombs = 1");
  await enter(field(page, "Ranged with"), "bombs");
  await enter(field(page, "Range in squares"), "3");
  await designer.tap([7, 2]);
  await enter(field(page, "Leapt with"), "flight = 2");
  const sheet = await designer.sheet();
  for (const words of [
    'does = ["cycle water", "bombs += 2"]',
    'costs = { bombs = 1 }, ranged = { with = "bombs", squares = 3 }',
    "leapt_with = { flight = 2 }",
  ])
    expect(sheet).toContain(words);
});

test("a control is wired to a patch of water, and a plate to a door", async ({ page, designer }) => {
  await openStudio(page, sheetOf(corridor));
  await designer.take("Water");
  await designer.drag([5, 1], [6, 1]);
  await designer.expectVerdict("unfinishable");
  await designer.place("Control", [1, 3]);
  await designer.place("Pressure plate", [8, 1]);
  await designer.place("Wire", [1, 3], [6, 1], [8, 2], [8, 1]);
  await designer.expectVerdict("proven");
  const sheet = await designer.sheet();
  for (const words of ["switch_1 = false", 'does = "cycle switch_1"', 'open_while = "pressure_plate_1"'])
    expect(sheet).toContain(words);
  expect(sheet.match(/present_while = "not switch_1"/g)).toHaveLength(1);
  await designer.tap([1, 3], [5, 1]);
  await designer.expectVerdict("unfinishable");
});

test("a teleporter gains and loses landings, which move as the floor grows @desktop", async ({ page, designer }) => {
  await openStudio(page, sheetOf(corridor));
  await designer.place("Teleporter", [3, 3]);
  await designer.tap([10, 1], [3, 3], [11, 1]);
  expect(await designer.sheet()).toContain("to = [[1, 10, 1], [1, 11, 1]]");
  await designer.place("Dig", [-1, 1]);
  expect(await designer.sheet()).toContain("to = [[1, 12, 1], [1, 13, 1]]");
  await designer.place("Wire", [3, 3], [10, 1]);
  expect(await designer.sheet()).toContain("to = [1, 13, 1]");
});

test("stepping through a walkthrough shows the state, on the map too", async ({ page, designer }) => {
  await openStudio(page, temple);
  await designer.show("Proof");
  const standing = page.getByRole("list", { name: "State after this step" });
  const goTo = (words: string) =>
    page.getByRole("list", { name: "Walkthrough" }).getByRole("button", { name: words }).click();
  const isWet = async () => {
    const [[pixel], box] = [await designer.pixelsOf([6.58, 1.58]), await designer.map.boundingBox()];
    const at = { x: (pixel?.x ?? 0) - (box?.x ?? 0) + 1, y: (pixel?.y ?? 0) - (box?.y ?? 0) + 1 };
    const [red = 0, , blue = 0] = await designer.map.evaluate(
      (canvas: HTMLCanvasElement, { x, y }) => [...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])],
      at,
    );
    return blue > red;
  };
  expect(await isWet()).toBe(true);
  await goTo("Turn the valve");
  await expect(standing.locator("[data-changed=true]")).toHaveText(["Water: low"]);
  expect(await isWet()).toBe(false);
  await goTo("Step on the goal");
  await expect(standing.getByRole("listitem")).toHaveText(["Water: low", "Bombs: 0"]);
});

test("a graph sheet is drawn, stepped through and edited", async ({ page, designer }) => {
  await page.addInitScript(() => {
    CanvasRenderingContext2D.prototype.fillText = function (this: CanvasRenderingContext2D, words: string) {
      if (!this.canvas.dataset.words?.includes(words))
        this.canvas.dataset.words = `${this.canvas.dataset.words ?? ""}|${words}`;
    };
  });
  await openStudio(page, caves);
  await designer.expectVerdict("proven");
  await expect(designer.map).toHaveAttribute("data-words", /Landing.*Shaft.*Lair.*boots, −3 health/);
  await designer.show("Proof");
  await page.getByRole("list", { name: "Walkthrough" }).getByRole("button").last().click();
  await expect(page.getByRole("list", { name: "State after this step" })).toContainText("Health: 1");
  await designer.closeDrawer();
  await designer.press("Fit the floor");

  const landing: [number, number] = [2.75, -0.5];
  const shaft: [number, number] = [2.75, 5.1];
  await designer.tap(shaft);
  await enter(field(page, "Id").first(), "well");
  await page.getByRole("group", { name: "Things" }).getByText("Tool").first().click();
  await enter(page.getByRole("group", { name: "Things" }).getByLabel("Id", { exact: true }), "greaves");
  expect(await designer.sheet()).toBe(caves.replaceAll("shaft", "well").replaceAll("boots", "greaves"));

  await designer.press("Fit the floor");
  await designer.place("Area", landing);
  expect(await designer.sheet()).toMatch(/from = "landing"\nto = "area_1"/);
  await designer.place("Erase", shaft);
  await designer.expectVerdict("unfinishable");
  expect(await designer.sheet()).not.toContain("well");
});
