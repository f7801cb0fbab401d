/** The intended order, and ids that are only names, in the Design screen. */
import { expect } from "@playwright/test";
import { openStudio, sheetOf, test } from "./studio";

const gap = `${sheetOf(["###########", "#h@..o..D!#", "#.......###", "###########"])}
[floor.legend]
h = { piece = "tool", id = "hookshot" }
o = { piece = "ground", name = "pit", crossed_with = ["hookshot"] }
D = { piece = "door", id = "far_door" }

[[floor.thing]]
piece = "marker"
id = "camera"
at = [3, 2]

[[expect]]
reach = "far_door"
only_with = "hookshot"
`;

test("a way round the intended order is shown, and follows a door's new id @desktop", async ({ page, designer }) => {
  await openStudio(page, gap);
  await designer.expectVerdict("sequence_break");
  await designer.show("Proof");
  await expect(page.getByRole("tab", { name: "How it is broken" })).toBeVisible();
  await expect(page.getByLabel("Counterexample")).toContainText("Come to the door far_door without the hookshot.");
  await page.screenshot({ path: test.info().outputPath("order.png") });
  await designer.tap([8, 1]);
  const id = page.getByLabel("Id", { exact: true });
  await id.fill("exit");
  await id.press("Enter");
  expect(await designer.sheet()).toContain('reach = "exit"');
  await designer.place("Obstacle", [5, 2]);
  await designer.expectVerdict("proven");
});
