/** State, conditions and forced moves, in first person. */
import { expect } from "@playwright/test";
import { Party } from "./play-driver";
import { chooseTab, openStudio, sheetOf, test } from "./studio";

const gauntlet = `starts_with = ["bow", "feather"]

[settings]
respawn = "start"

[state]
water = ["high", "low"]
bombs = { start = 0, most = 3 }

${sheetOf(["############", "#@0_########", "#.G--X.p.we#", "######.#T###", "######.#####", "#!W.)..#####", "############"])}
[floor.legend]
0 = { piece = "crate" }
_ = { piece = "pressure_plate", id = "slab" }
G = { piece = "door", open_while = "slab" }
- = { piece = "ice" }
X = { piece = "trigger", does = "bombs += 1", once = true }
p = { piece = "ground", name = "pit", leapt_with = { feather = 1 } }
w = { piece = "water", present_while = "water == high" }
e = { piece = "control", name = "eye", verb = "Shoot", ranged = { with = "bow", squares = 3 }, does = "cycle water" }
T = { piece = "teleporter", to = [1, 5, 5] }
")" = { piece = "one_way", toward = "west" }
W = { piece = "door", name = "cracked wall", verb = "Blast", costs = { bombs = 1 } }
`;

test("the party pushes, slides, leaps, shoots, teleports, pays and goes back", async ({ page }) => {
  await openStudio(page, gauntlet);
  await chooseTab(page, "Play");
  const party = await Party.begin(page);
  const state = page.getByRole("list", { name: "State" }).getByRole("listitem");
  const act = async (verb: string, key: string) => {
    await expect(page.getByRole("group", { name: "Actions" })).toContainText(verb);
    await (party.isTouch ? party.act(verb) : page.keyboard.press(key));
    await party.settle();
  };
  await expect(state).toHaveText(["Water: high", "Bombs: 0"]);

  await party.walk("E");
  await party.expectLog("You push it east");
  await act("Go back", "b");
  await party.expectAt(1, 1);

  await party.walk("SEE");
  await party.expectAt(5, 2);
  await expect(state).toHaveText(["Water: high", "Bombs: 1"]);

  await party.walk("E");
  await party.face("E");
  await act("Leap", "e");
  await party.expectAt(8, 2);
  await act("Shoot", "e");
  await expect(state).toHaveText(["Water: low", "Bombs: 1"]);
  await party.walk("E");
  await party.expectAt(9, 2);

  await party.walk("WS");
  await party.expectAt(5, 5);
  await party.walk("WWE");
  await party.expectLog("only the other way");
  await party.face("W");
  await act("Blast", "e");
  await expect(state).toHaveText(["Water: low", "Bombs: 0"]);
  await party.walk("WW");
  await expect(party.tally).toBeVisible();
});

test("in real time, ice carries the party into a room that seals @desktop", async ({ page }) => {
  const rows = ["##########", "#####...##", "#@---.L..!", "#####...##", "##########"];
  const legend = '- = { piece = "ice" }\nL = { piece = "lever", id = "bell" }';
  await openStudio(
    page,
    `${sheetOf(rows)}[floor.legend]\n${legend}\n[[floor.room]]\nat = [6, 2]\nseals_until = "bell"\n`,
  );
  await chooseTab(page, "Play");
  const party = await Party.begin(page, { pace: "Real time" });
  await page.keyboard.down("w");
  await party.expectLog("You slide");
  await page.keyboard.up("w");
  await expect(page.getByRole("list", { name: "Alerts" })).toContainText("The room is sealed");
});
