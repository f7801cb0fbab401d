/** Fixes in the Design screen: shown on the map, and made with one tap. */
import { expect, type Page } from "@playwright/test";
import type { Designer } from "./designer";
import { chooseTab, openStudio, sheetOf, test } from "./studio";

const wastedKey = `# One key, two doors.
${sheetOf(["###############", "#...#.....#...#", "#...=.@.%.=.!.#", "#...#.....#...#", "###############"])}`;

const caves = `[[area]]
id = "landing"
things = ["start"]

[[area]]
id = "shaft"

[[area]]
id = "lair"
things = ["goal"]

[[passage]]
from = "landing"
to = "shaft"
one_way = true # a long drop

[[passage]]
from = "landing"
to = "lair"
`;

async function openFixes(page: Page, designer: Designer, sheet: string) {
  await openStudio(page, sheet);
  await expect(designer.verdict).toContainText("Softlock");
  if (designer.hasTouch) await designer.verdict.getByRole("button").click();
  return page.getByRole("list", { name: "Fixes" }).getByRole("listitem");
}

const pictureOf = (designer: Designer) => designer.map.evaluate((map: HTMLCanvasElement) => map.toDataURL());

test("a fix is previewed, made with one tap, and undone", async ({ page, designer }) => {
  const best = (await openFixes(page, designer, wastedKey)).first();
  const show = best.getByRole("button", { name: "Add a small key at (1, 1) in room 1." });
  await show.click();
  await expect(show).toHaveAttribute("aria-pressed", "true");
  await designer.view();
  const preview = await pictureOf(designer);
  await show.click();
  await expect.poll(() => pictureOf(designer)).not.toBe(preview);
  await expect(designer.verdict).toContainText("Softlock");

  await best.getByRole("button", { name: "Apply" }).click();
  await expect(designer.verdict).toContainText("Proven");
  await expect(best).toBeHidden();
  await chooseTab(page, "Sheet");
  const sheet = page.getByRole("textbox");
  await expect(sheet).toHaveValue(wastedKey.replace("#...#.....", "#%..#....."));

  await page.locator(".history").getByRole("button", { name: "Undo" }).click();
  await expect(sheet).toHaveValue(wastedKey);
});

test("a graph has fixes too @desktop", async ({ page, designer }) => {
  const best = (await openFixes(page, designer, caves)).first();
  const before = await pictureOf(designer);
  await best.getByRole("button", { name: "Let the passage from landing to shaft lead both ways." }).click();
  await expect.poll(() => pictureOf(designer)).not.toBe(before);
  await best.getByRole("button", { name: "Apply" }).click();
  await expect(designer.verdict).toContainText("Proven");
});
