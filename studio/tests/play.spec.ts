import { expect, type Page } from "@playwright/test";

import { Party } from "./play-driver";
import { chooseTab, downloadFrom, openStudio, sheetOf, test, uploadTo } from "./studio";

function dungeon(rows: string[], legend = "", header = ""): string {
  return `${header}\n${sheetOf(rows)}[floor.legend]\n${legend}\n`;
}

async function begin(page: Page, sheet: string, options?: { pace?: string; isSeen?: boolean }): Promise<Party> {
  await openStudio(page, sheet);
  await chooseTab(page, "Play");
  return Party.begin(page, options);
}

/** How bright the upper middle of the picture is, from 0 to 255, and how many of its pixels are amber and green. */
async function look(page: Page) {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  const shot = await page.screenshot({
    clip: { x: width * 0.35, y: height * 0.16, width: width * 0.3, height: height * 0.34 },
  });
  return page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(200, 200).getContext("2d");
    if (!context) throw new Error("There is no canvas.");
    context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 200, 200);
    const { data } = context.getImageData(0, 0, 200, 200);
    const seen = { brightness: 0, amber: 0, green: 0 };
    for (let index = 0; index < data.length; index += 4) {
      const [red = 0, green = 0, blue = 0] = data.subarray(index, index + 3);
      seen.brightness += (red + green + blue) / 3 / 200 ** 2;
      if (red > 240 && green > 140 && blue < 50) seen.amber++;
      if (green > 220 && red < 110) seen.green++;
    }
    return seen;
  }, new Uint8Array(shot));
}

// Drawn in software, a picture costs by the pixel.
test.beforeEach(async ({ page, isMobile }) => {
  if (!isMobile) await page.setViewportSize({ width: 800, height: 580 });
});

const alerts = (page: Page) => page.getByRole("list", { name: "Alerts" });

test("lamps, levers and doors are seen and heard @desktop", async ({ page }) => {
  await page.addInitScript(() => {
    const Plain = OscillatorNode;
    window.OscillatorNode = class extends Plain {
      override start(when?: number) {
        document.body.dataset.tones = String(Number(document.body.dataset.tones ?? 0) + 1);
        super.start(when);
      }
    };
  });
  const legend = `
    G = { piece = "door", needs_all = ["one", "two"] }
    T = { piece = "door", opened_by = "winch", closes_after = 3 }
    X = { piece = "lever", id = "one" }
    Y = { piece = "lever", id = "two" }
    L = { piece = "lever", id = "winch" }`;
  const party = await begin(page, dungeon(["!#.", ".#.", "G#T", "XYL", "@##"], legend), { isSeen: true });
  const tones = async () => Number(await page.locator("body").getAttribute("data-tones"));
  await party.walk("N");
  await party.act("Open");
  await party.expectLog("0 of its 2 lamps lit");

  const [dark, quiet] = [await look(page), await tones()];
  await party.act("Pull");
  await party.expectLog("turns amber: 1 of 2");
  await expect.poll(async () => (await look(page)).amber).toBeGreaterThan(dark.amber + 20);
  await expect.poll(tones).toBeGreaterThan(quiet);

  await party.walk("E");
  await party.act("Pull");
  await party.expectLog("all turn green");
  await party.walk("E");
  await party.act("Pull");
  await expect(alerts(page)).toContainText("Door shuts in 3.0 s");
  await party.wait(3);
  await party.expectLog(/1 second left.*slams shut.*springs back/);
  await party.walk("NWW");
  await party.expectAt(0, 3);
  expect(dark.green).toBe(0);
  await expect.poll(async () => (await look(page)).green).toBeGreaterThan(20);
});

test("a dark room, a secret door, the map and the hint @phone", async ({ page }) => {
  const party = await begin(page, dungeon(["#!#", "#?#", ".@*", "..."]), { isSeen: true });
  const explored = async (name: string) => {
    await party.press("Map");
    await expect(page.getByRole("img", { name })).toBeVisible();
    await party.press("Close");
  };
  await party.face("N");
  await expect(alerts(page)).toContainText("Dark");
  const { brightness } = await look(page);
  await party.press("Light");
  await expect.poll(async () => (await look(page)).brightness).toBeGreaterThan(3 * brightness);
  await explored("6 squares explored");
  await party.press("Hint");
  await expect(alerts(page)).toContainText(/secret door/i);
  await party.press("Search");
  await party.expectLog("a secret door to the north");
  await party.settle();
  await explored("7 squares explored");
});

test("a bolt hits a walker and misses a runner, and the fallen revive @desktop", async ({ page }) => {
  const legend = 'g = { piece = "bolt_gun" }\nm = { piece = "magma" }';
  const party = await begin(page, dungeon(["########", "!@g.g.m#", "########"], legend));
  await party.press("Run");
  await party.walk("EE");
  await party.expectLog("The bolt gun fires");
  await expect(page.getByRole("meter").and(page.locator('[aria-valuenow="30"]'))).toHaveCount(4);
  await party.press("Run");
  await party.walk("EE");
  await expect(page.getByRole("meter").and(page.locator('[aria-valuenow="12"]'))).toHaveCount(1);
  await party.walk("E");
  await expect(alerts(page)).toContainText("Magma");
  const fallen = page.getByRole("region", { name: "The party has fallen" });
  await expect(async () => {
    await page.keyboard.press("z");
    await expect(fallen).toBeVisible({ timeout: 500 });
  }).toPass({ intervals: [0] });
  await party.press("Revive");
  await party.expectAt(1, 1);
});

test("a key is bought, and the game is saved, loaded and taken up after a reload @desktop", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  const header = `name = "${name}"\n[[party]]\ngold = 9\n[[monster_kind]]\nid = "porter"\nname = "${name}"\nprice = 7`;
  const legend = 'k = { piece = "monster", kind = "porter", carries = "a", peaceful = true }';
  const party = await begin(page, dungeon(["k@.A!"], legend, header));
  await expect(alerts(page)).toContainText(`${name} · peaceful · holds the key A`);
  await party.act("Pay");
  await expect(page.getByRole("region", { name: "Party" })).toContainText(/2 gold.*Key A/i);
  await party.press("Menu");
  const { bytes: save } = await downloadFrom(page, "Download a save");
  await party.press("Save");
  await party.walk("E");

  const open = (buffer: Buffer) => uploadTo(page, "Open a save", { "game.json": buffer });
  await party.press("Menu");
  await open(save.subarray(0, -40));
  await expect(page.getByRole("alert")).toContainText("That save could not be loaded");
  await party.expectAt(2, 0);
  await open(save);
  await party.expectAt(1, 0);

  await page.reload();
  await chooseTab(page, "Play");
  await expect(page.getByRole("region", { name })).toBeVisible();
  await party.press(/^Load/);
  await expect(page.getByRole("list", { name: "Carried" })).toContainText(/Key A/i);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the bot fights, solves and climbs its way to the cards @phone", async ({ page }) => {
  const header = '[[party]]\nrewards = ["builtin:blink", "builtin:moth"]';
  const legend = `
    P = { piece = "puzzle", kind = "blocks", carries = "a" }
    0 = { piece = "block" }
    _ = { piece = "plate" }
    g = { piece = "monster", kind = "goblin", carries = "b" }`;
  const cavern = "[[floor]]\nmap = '''\n<.!\n~~.\n'''\nheights = '''\n012\n001\n'''";
  await openStudio(page, `${dungeon(["@0_AgB>", "..P####"], legend, header)}\n${cavern}`);
  await chooseTab(page, "Play");
  const party = new Party(page, true);
  await party.press("Watch the bot");
  await party.press(page.getByRole("tab", { name: "4×" }));
  await expect(party.tally).toContainText("You win 4 cards", { timeout: 120_000 });
  await expect(party.tally.getByRole("article", { name: "Blink" })).toHaveCount(2);
});

test.describe("in real time", () => {
  const corridor = dungeon(["@.+.!"]);

  test("keys and the mouse steer @desktop", async ({ page }) => {
    const party = await begin(page, corridor, { pace: "Real time" });
    await page.keyboard.down("w");
    await expect(party.tally).toContainText("stakes no cards", { timeout: 120_000 });
    await page.keyboard.up("w");
    await party.press("Play again");
    await expect(party.frame).toHaveAttribute("data-at", "1,0,0");
    await page.locator(".steering").click();
    await expect.poll(() => page.evaluate(() => document.pointerLockElement !== null)).toBe(true);
    await page.locator(".steering").dispatchEvent("pointermove", { movementX: 650 });
    await expect(party.frame).toHaveAttribute("data-facing", "south");
  });

  test("two thumbs steer @phone", async ({ page }) => {
    const party = await begin(page, corridor, { pace: "Real time" });
    const screen = await page.context().newCDPSession(page);
    const drag = async (from: { x: number; y: number }, to: { x: number; y: number }) => {
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    };
    await drag({ x: 330, y: 520 }, { x: 112, y: 520 });
    await expect(party.frame).toHaveAttribute("data-facing", "north");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    const [stick, light] = [{ x: 80, y: 650, id: 0 }, await page.getByRole("button", { name: "Light" }).boundingBox()];
    const finger = { x: (light?.x ?? 0) + 20, y: (light?.y ?? 0) + 20, id: 1 };
    await drag(stick, stick);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [stick, finger] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
    await party.expectLog("A steady light");
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...stick, x: 170 }] });
    await expect(party.tally).toBeVisible({ timeout: 120_000 });
  });
});
