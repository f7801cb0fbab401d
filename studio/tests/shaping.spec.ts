import { expect, type Page } from "@playwright/test";
import type { Designer } from "./designer";
import { chooseTab, lintel, openStudio, test, uploadTo } from "./studio";

const dealtIn = (page: Page) => page.getByRole("status", { name: "Dealt", includeHidden: true });
const settled = (page: Page) => expect(dealtIn(page)).toHaveAttribute("aria-busy", "false");

async function openGenerate(page: Page) {
  await openStudio(page);
  await chooseTab(page, "Generate");
  await expect(dealtIn(page)).toContainText("Proven");
}

async function enter(page: Page, label: string, value: string) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

async function editedSheet(page: Page, designer: Designer) {
  await settled(page);
  await designer.press("Edit");
  return designer.sheet();
}

test("beats, a cell and a door's width deal the program's dungeon", async ({ page, designer, hasTouch }) => {
  const beats = "entrance, 2..4 rooms, miniboss, tool, boss_key, boss";
  await openGenerate(page);
  await page.getByRole("combobox", { name: "Floors" }).selectOption("1");
  if (hasTouch) await designer.press("Mission and rooms");
  await enter(page, "Beats", beats);
  await enter(page, "Cell", "11x7");
  await enter(page, "Door width", "2");
  await page.getByLabel("Cards only").check();
  if (hasTouch) await designer.press("Close");
  const set = [`beats=${beats}`, "cell=11x7", "door_width=2", "cards_only=true"].flatMap((each) => ["--set", each]);
  expect(await editedSheet(page, designer)).toBe(
    lintel(["generate", "--seed", "Rusty", "--floors", "1", "--size", "48x48", ...set]),
  );
});

test("a mission card that is left out is not in the deck that is dealt @desktop", async ({ page, designer }) => {
  await openGenerate(page);
  await page.getByRole("button", { name: /^Mission cards: (\d+) of \1$/ }).click();
  const cards = page.getByRole("dialog").getByRole("checkbox");
  const count = await cards.count();
  await cards.last().uncheck();
  await designer.press("Close");
  await expect(page.getByRole("button", { name: `Mission cards: ${count - 1} of ${count}` })).toBeVisible();
  const hashIn = (sheet: string) => /deck_hash = .*/.exec(sheet)?.[0];
  expect(hashIn(await editedSheet(page, designer))).not.toBe(hashIn(lintel(["generate", "--seed", "Rusty"])));
});

const graph = `
name = "Three Doors"
area = [
  { id = "porch", things = ["start"] },
  { id = "pantry", things = [{ piece = "key", id = "brass" }] },
  { id = "vault", things = ["goal"] },
]
passage = [{ from = "porch", to = "pantry" }, { from = "porch", to = "vault", door = { needs = "brass" } }]
`;

test("a graph is laid out, and a tap on its mission chooses the room", async ({ page, designer, hasTouch }) => {
  await openGenerate(page);
  if (hasTouch) await designer.press("Mission and rooms");
  await uploadTo(page, "Lay out a graph", { "map.txt": "#####\n#@.!#\n#####\n" });
  await expect(page.getByText("map.txt is neither a graph sheet nor a DOT file.").last()).toBeVisible();
  await uploadTo(page, "Lay out a graph", { "doors.toml": graph });
  await expect(dealtIn(page)).toContainText("Three Doors");
  if (hasTouch) await designer.press("Close");
  if (hasTouch) await designer.press("Mission");

  // The start is drawn at the top, over the middle of the two areas that it leads to.
  const mission = page.getByRole("application", { name: "Mission" });
  await settled(page);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const view = JSON.parse((await mission.getAttribute("data-view")) ?? "") as { x: number; y: number; scale: number };
  const { width = 0, height = 0 } = (await mission.boundingBox()) ?? {};
  await mission.click({
    position: { x: width / 2 + (6.5 - view.x) * view.scale, y: height / 2 - view.y * view.scale },
  });
  await expect(page.getByRole("combobox", { name: "Room", exact: true })).toHaveValue("1:1");
  expect(await editedSheet(page, designer)).toBe(lintel(["generate", "--seed", "Rusty", "--from", "-"], graph));
});

interface ExportedRoom {
  floor: number;
  number: number;
  card: { id: string } | null;
  rects: [number, number][];
}

const roomsOf = (sheet: string) =>
  (JSON.parse(lintel(["export", "-", "--to", "json"], sheet)) as { rooms: ExportedRoom[] }).rooms;

test("a room that is tapped is dealt again, and the rest stays", async ({ page, designer }) => {
  const before = roomsOf(lintel(["generate", "--seed", "Rusty"]));
  const room = before.find(({ floor, card }) => floor === 1 && card);
  await openGenerate(page);
  await designer.tap(room?.rects[0] ?? [0, 0]);
  const bar = page.getByRole("group", { name: "Chosen room" });
  await expect(bar.getByRole("combobox")).toHaveValue(`1:${room?.number}`);
  const origin = await bar.locator("small").innerText();
  await designer.press("Reroll room");
  await expect(bar.locator("small")).not.toHaveText(origin);
  await designer.press("Previous deal");
  await expect(bar.locator("small")).toHaveText(origin);
  await designer.press("Reroll room");
  await expect(bar.locator("small")).not.toHaveText(origin);

  await page.reload();
  await chooseTab(page, "Generate");
  await expect(dealtIn(page)).toContainText("Proven");
  const after = roomsOf(await editedSheet(page, designer)).map((each) => JSON.stringify(each));
  expect(before.filter((each) => !after.includes(JSON.stringify(each)))).toEqual([room]);
});

const tiledRoom = `<map version="1.10" orientation="orthogonal" width="5" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../art/tiles.tsx"/>
 <layer name="Ground" width="5" height="4"><data encoding="csv">${Array(20).fill(1).join()}</data></layer>
</map>`;

test("a card's map comes from Tiled, and a card that does not fit is named @desktop", async ({ page, designer }) => {
  await openStudio(page);
  await chooseTab(page, "Generate");
  await chooseTab(page, "Decks");
  await designer.press("New deck");
  await designer.press("Deck's options");
  await uploadTo(page, "Add your own cards", {
    "ford.toml": "card = 'room'\nname = 'Ford'\nrequired = true\nmap = 'maps/ford.tmx'\nmapping = 'names.toml'",
    "ford.tmx": tiledRoom,
    "tiles.tsx": '<tileset name="tiles" tilewidth="16" tileheight="16"><tile id="0" type="Grass"/></tileset>',
    "tiles.png": Buffer.of(0x89, 0, 0),
    "names.toml": "[tiles]\nGrass = 'floor'",
    "nave.toml": `card = 'room'\nname = 'Nave'\nmap = ${JSON.stringify(Array(32).fill(".".repeat(32)))}`,
  });
  await expect(page.getByRole("article", { name: "Nave, room card", includeHidden: true })).toBeAttached();
  await designer.press("Close");
  await expect(page.getByRole("article", { name: "Ford, room card" })).toContainText("5 × 4 · required");
  await designer.press("Deal from it");
  await page.getByLabel("Size").selectOption("32x32");
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText('"Nave" fits no room');
  expect(await editedSheet(page, designer)).toContain('id = "room:ford"');
});
