import { expect, test } from "@playwright/test";

test("a wasted key is kept out of the save, and the vault is then won by the hints", async ({ page }) => {
  const faults: Error[] = [];
  page.on("pageerror", (fault) => faults.push(fault));
  const message = page.getByRole("status");
  const press = (name: string) => page.getByRole("button", { name }).click();
  const expectHeroOn = (x: number, y: number) =>
    expect(page.locator("#game")).toHaveAttribute("data-square", `${x},${y}`);
  const walk = async (...squares: [number, number][]) => {
    for (const [x, y] of squares) {
      await page.locator("canvas").click({ position: { x: x * 32 + 16, y: y * 32 + 16 } });
      await expectHeroOn(x, y);
    }
  };
  const expectHint = async (words: string | RegExp) => {
    await press("Hint");
    await expect(message).toContainText(words);
  };

  await page.goto("/");
  await expectHeroOn(10, 5);
  await expectHint("Take the small key");
  await page.keyboard.down("ArrowUp");
  await expect(page.locator("#pack")).toContainText("a small key");
  await page.keyboard.up("ArrowUp");
  await walk([10, 3]);
  await press("Save");
  await expect(message).toHaveText("Saved.");

  await test.step("the treasury's door takes the only key", async () => {
    await page.keyboard.down("Space");
    await walk([8, 3], [6, 3]);
    await expectHint("out of reach for good");
    const asked = page.waitForEvent("dialog").then(async (dialog) => {
      await dialog.dismiss();
      return dialog.message();
    });
    await press("Save");
    expect(await asked).toContain("can no longer be won, but your save can");
    await expect(message).toHaveText("Your save is kept.");
    await page.keyboard.up("Space");
  });

  await test.step("the save outlasts the page", async () => {
    await page.reload();
    await expectHeroOn(10, 5);
    await press("Load");
    await expectHeroOn(10, 3);
    await expectHint("Spend a small key");
  });

  await page.keyboard.down("Space");
  await walk([12, 3], [16, 3]);
  await expectHint("Touch the crystal");
  await walk([22, 3], [20, 4], [19, 5]);
  await expectHint("Beat the warden");
  await page.screenshot({ path: test.info().outputPath("gallery.png") });
  await walk([19, 10]);
  await expect(page.locator("#pack")).toContainText("moon key");
  await walk([16, 10], [12, 10]);
  await expectHint("the crystal is now red");
  await walk([10, 10], [10, 8], [10, 10], [8, 10], [2, 10]);
  await expect(message).toHaveText("The moonstone is yours!");
  expect(faults).toEqual([]);
});
