import { expect } from "@playwright/test";
import { openStudio, sheetOf, test } from "./studio";

const hall = ["###########", "#...###...#", "#.@.....!.#", "#...###...#", "###########"];

test("it opens on a proven example, whose walkthrough can be stepped through", async ({ page, designer }) => {
  await openStudio(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The Lantern Vault");
  await designer.expectVerdict("proven");
  await designer.show("Proof");
  const steps = page.getByRole("list", { name: "Walkthrough" }).getByRole("button");
  await steps.last().click();
  await expect(steps.last()).toHaveText(/goal/);
  await designer.press("Previous step");
  await expect(steps.nth(-2)).toHaveAttribute("aria-current", "step");
});

test("a floor grows as it is drawn on, a stroke is undone whole, and work survives a reload", async ({
  page,
  designer,
}) => {
  await openStudio(page, sheetOf(hall));
  await designer.take("Room");
  await designer.drag([1, -3], [3, -2]);
  await designer.take("Dig");
  await designer.drag([2, -1], [2, 0]);
  await designer.take("Water");
  await designer.drag([1, -3], [2, -3], [3, -3]);
  const drawn = ["#~~~#######", "#...#######", "##.########", "##.########", ...hall.slice(1)].join("\n");
  expect(await designer.sheet()).toContain(drawn);

  await designer.press("Undo");
  expect(await designer.sheet()).toContain(drawn.replace("~~~", "..."));
  await designer.press("Redo");
  await designer.place("Erase", [2, -3], [3, -2]);
  const erased = drawn.replace("~~~", "~.~").replace("#...#######", "#..########");
  expect(await designer.sheet()).toContain(erased);

  await expect(async () => {
    await page.reload();
    expect(await designer.sheet()).toContain(erased);
  }).toPass();
});

test("forms change a piece, a renamed part stays wired, and a thing can be moved", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.place("Door", [5, 2]);
  await designer.place("Lever", [1, 1]);
  await designer.place("Wire", [1, 1], [5, 2]);
  await designer.place("Select", [1, 1]);
  await page.getByLabel("Id", { exact: true }).fill("winch");
  await designer.tap([5, 2]);
  await expect(page.getByLabel("Opened by")).toHaveValue("winch");
  await page.getByText("More fields").click();
  await page.getByLabel("Closes after").fill("3");
  await page.keyboard.press("Enter");
  await designer.expectVerdict("invalid");
  await designer.show("Proof");
  await expect(page.getByRole("list", { name: "Faults" })).toContainText("floor 1 (5, 2)");

  await designer.tap([1, 1]);
  await designer.drag([1, 1], [3, 1], [4, 2]);
  await designer.expectVerdict("proven");
  expect(await designer.sheet()).toContain('{ piece = "door", opened_by = "winch", closes_after = 3 }');
});

test("a chute is wired to another floor, and keeps its square when that floor grows @phone", async ({
  page,
  designer,
}) => {
  await openStudio(page, sheetOf(["#######", "#.@...#", "#.....#", "#######"]));
  await designer.press("Add a floor");
  await expect(page.getByRole("button", { name: "Floor 2" })).toHaveAttribute("aria-pressed", "true");
  await designer.place("Goal", [4, 2]);
  await designer.press("Floor 1");
  await designer.expectVerdict("unfinishable");
  await designer.place("Chute", [5, 1]);
  await designer.press("Floor 2");
  await designer.tap([1, 1]);
  await designer.expectVerdict("proven");
  await designer.place("Dig", [-1, 1]);
  expect(await designer.sheet()).toContain("to = [2, 3, 1]");
});

test("every piece of the catalog can be placed from the palette @desktop", async ({ page, designer }) => {
  await openStudio(page, sheetOf(Array<string>(7).fill(".".repeat(9))));
  const swatches = await page.locator(".palette .swatch:has(.chip)").all();
  const pixels = await designer.pixelsOf(
    ...swatches.map((_, index): [number, number] => [index % 9, Math.floor(index / 9)]),
  );
  for (const [index, { x, y }] of pixels.entries()) {
    await swatches[index]?.dispatchEvent("click");
    await page.mouse.click(x, y);
  }
  const sheet = await designer.sheet();
  const builtIn = {
    start: "@",
    goal: "!",
    key: "a",
    small_key: "%",
    stairs_down: ">",
    stairs_up: "<",
    rest_station: "&",
    water: "~",
    rubble: ":",
    dark: "*",
    spikes: "^",
  };
  for (const glyph of Object.values(builtIn)) expect(sheet.split("'''")[1]).toContain(glyph);
  for (const piece of "wall lever word tool fountain chest chute lift acid magma ground vent bolt_gun gas_trap monster puzzle block plate ice switch fixture".split(
    " ",
  )) {
    expect(sheet).toContain(`"${piece}"`);
  }
  await expect(page.getByRole("list", { name: "Faults" })).not.toContainText(/Did you mean|no field/);
});

test("a passage dug from high ground is level with it @desktop", async ({ page, designer }) => {
  await openStudio(page, `${sheetOf(["#@.##.!#"])}heights = ["#55##44#"]`);
  await designer.place("Dig", [3, 0], [4, 0]);
  await designer.expectVerdict("proven");
  await designer.place("Raise", [3, 0], [3, 0]);
  await designer.expectVerdict("unfinishable");
});

test("the sheet's text is checked as it is typed @phone", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.show("Sheet");
  const text = page.getByRole("textbox", { name: "Sheet" });
  await text.fill(sheetOf(["#@.A.a.!#"]));
  await designer.expectVerdict("unfinishable");
  await text.fill(`name = oops\n${sheetOf(hall)}`);
  await designer.expectVerdict("invalid");
  await expect(page.getByRole("list", { name: "Faults" })).toContainText("line 1");
  await expect(page.getByText("Mend the sheet's text").last()).toBeVisible();
});

test("the keyboard draws, erases and undoes @desktop", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.tap([2, 3]);
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await press("r ArrowDown");
  await page.keyboard.down("Shift");
  await press("ArrowRight ArrowRight");
  await page.keyboard.up("Shift");
  await press("ArrowUp ArrowUp e Enter");
  await designer.expectVerdict("unfinishable");
  await press("Control+z");
  await designer.expectVerdict("proven");
  expect(await designer.sheet()).toContain("##...######");
});

test("two fingers pinch and pan, and draw nothing @phone", async ({ page, designer }) => {
  await openStudio(page, sheetOf(hall));
  await designer.take("Dig");
  const before = await designer.view();
  const fingers = (reach: number, y: number) => [
    { x: 206 - reach, y },
    { x: 206 + reach, y },
  ];
  await designer.touch(
    [{ x: 156, y: 320 }],
    [{ x: 156, y: 300 }],
    fingers(50, 300),
    fingers(75, 300),
    fingers(100, 400),
  );
  const after = await designer.view();
  expect(after.scale).toBeCloseTo(2 * before.scale);
  expect(after.y).toBeLessThan(before.y);
  expect(await designer.sheet()).toContain(`'''\n${hall.join("\n")}`);
});
