import { expect } from "@playwright/test";
import { chooseTab, openStudio, sheetOf, test } from "./studio";

test("the title of a game shows the referee's notes only when asked", async ({ page }) => {
  await openStudio(page, `description = "The abbot is the thief."\n${sheetOf(["@.!"])}`);
  await chooseTab(page, "Play");
  const notes = page.locator(".play").getByText("The abbot is the thief.");
  await expect(page.getByRole("button", { name: "Begin" })).toBeVisible();
  await expect(notes).toBeHidden();
  await page.getByText("Referee’s notes").click();
  await expect(notes).toBeVisible();
});

test("a verdict that rests on a fight says so @desktop", async ({ page }) => {
  const guard = 'legend.G = { piece = "monster", kind = "goblin", carries = "a" }\n';
  await openStudio(page, sheetOf(["@.G.A!"]) + guard);
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("a party that wins its fights");
});
