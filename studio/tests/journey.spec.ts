import { expect } from "@playwright/test";
import { Party } from "./play-driver";
import { chooseTab, openStudio, sheetOf, test } from "./studio";

const rock = "#".repeat(13);
const rewards = '[[party]]\nrewards = ["builtin:moth", "builtin:blink", "builtin:chapel", "builtin:ice"]\n';

test("a softlock is drawn, reported and mended, and the dungeon is played to victory and the cards", async ({
  page,
  designer,
}) => {
  await openStudio(
    page,
    rewards + sheetOf([rock, "#...#########", "#.@.#######!#", "#...#########", rock, rock, rock]),
  );
  await designer.expectVerdict("unfinishable");

  await test.step("draw", async () => {
    await designer.take("Room");
    await designer.drag([5, 1], [7, 3]);
    await designer.place("Dig", [9, 2], [6, 5]);
    await designer.place("Lever", [3, 2], [6, 2], [7, 2]);
    await designer.place("Timed door", [4, 2], [3, 2]);
    await designer.place("Needs-all door", [8, 2], [6, 2], [7, 2]);
    await designer.place("Small key", [5, 2]);
    await designer.place("Small-key door", [10, 2], [6, 4]);
  });

  await test.step("see the softlock, and mend it", async () => {
    await designer.expectVerdict("softlock");
    await designer.show("Proof");
    await expect(page.getByRole("list", { name: "Faults" })).toContainText("floor 1 (6, 4)");
    await expect(page.getByRole("list", { name: "Counterexample" }).getByRole("listitem").last()).toContainText(
      "Spend a small key",
    );
    await designer.place("Door", [6, 4]);
    await designer.expectVerdict("proven");
  });

  await test.step("play", async () => {
    await chooseTab(page, "Play");
    const party = await Party.begin(page);
    await party.face("E");
    await party.walk("EE");
    await party.expectAt(3, 2);
    await party.act("Pull");
    await party.wait(1);
    await party.walk("EE");
    await party.act("Take");
    await party.walk("E");
    await party.act("Pull");
    await party.walk("EE");
    await party.expectAt(7, 2);
    await party.act("Pull");
    await party.wait(1);
    await party.walk("EE");
    await party.act("Open");
    await party.walk("EE");
    // Three for winning, and one for never dying.
    await expect(party.tally.getByRole("article")).toHaveCount(4);
  });

  await chooseTab(page, "Generate");
  await chooseTab(page, "Decks");
  await expect(page.getByRole("article", { name: "Moth, layout card" })).toBeVisible();
});
