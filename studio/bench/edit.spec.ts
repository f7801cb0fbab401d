/** From an edit on the map to its verdict: writing the sheet, reading it, the rules, the proof and the scene. */
import { expect } from "@playwright/test";
import { chooseTab, openStudio, test } from "../tests/studio";

const seeds = 10;
const editsForEach = 10;

test("an edit to a default dungeon", async ({ page, designer }) => {
  const times: number[] = [];
  await openStudio(page);
  for (let seed = 1; seed <= seeds; seed++) {
    await chooseTab(page, "Generate");
    await page.getByLabel("Seed").fill(String(seed));
    await page.keyboard.press("Enter");
    await designer.press("Edit");
    await designer.take("Dig");
    await designer.press("Zoom out");
    for (let edit = 0; edit < editsForEach; edit++) {
      // The outer wall is always rock, and a gap in it breaks no rule, so the whole proof runs.
      await page.evaluate(() => performance.clearMeasures());
      await designer.tap([20 + edit, 0]);
      await designer.expectVerdict("proven");
      times.push(await page.evaluate(() => performance.getEntriesByName("check")[0]?.duration ?? NaN));
    }
  }
  expect(times.every(Number.isFinite)).toBe(true);
  times.sort((left, right) => left - right);
  const at = (share: number) => times[Math.ceil(share * times.length) - 1]?.toFixed(1) ?? "";
  console.log(`${times.length} edits: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`);
});
